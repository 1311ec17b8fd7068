"""Sums up each past day by a few of the person's own messages from it."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime, timedelta

from sqlalchemy import func, select

from memory.archive.store import Entry, Filter
from memory.messages import History, Message, Summary
from tools.context import Context
from tools.reply import brief
from tools.words import gist

SUMMARY = "summary"
# Enough to bring a day back, and still one glance.
MESSAGES_A_DAY = 3
# So that a model's wording never passes for the person's own.
BY_MODEL = "In short: "


def telling(entries: Sequence[Entry], limit: int) -> list[Entry]:
    """Those that between them cover most of what was talked about, in the order they came."""
    weights = Counter(word for entry in entries for word in gist(entry.text))
    left = list(entries)
    picked: list[Entry] = []
    while left and len(picked) < limit:
        best = max(left, key=lambda entry: _worth(entry, weights))
        if picked and not _worth(best, weights):
            break
        picked.append(best)
        left.remove(best)
        for word in gist(best.text):
            weights[word] = 0
    return sorted(picked, key=lambda entry: (entry.at, entry.id))


def _worth(entry: Entry, weights: Counter[str]) -> float:
    # By the root of its length, so that neither one word nor a pasted page wins.
    words = gist(entry.text)
    return float(sum(weights[word] for word in words) / (len(words) + 1) ** 0.5)


def write_next(ctx: Context) -> bool:
    """Sum up the oldest finished day that has no summary. False if there is none."""
    last = ctx.session.scalar(select(func.max(Summary.day)))
    query = select(func.min(Message.at)).filter_by(standing="told")
    if last:
        query = query.where(Message.at >= ctx.start_of(last + timedelta(days=1)))
    first = ctx.session.scalar(query)
    if first is None or (day := ctx.frame.day_of(first)) >= ctx.frame.today:
        return False
    picked = telling(told_on(ctx, day), MESSAGES_A_DAY)
    # On the night that the clocks change, a day's start can fall either side of a message.
    day = max(day, last + timedelta(days=1)) if last else day
    ctx.save(Summary(day=day, message_ids=[entry.id for entry in picked]))
    return True


def told_on(ctx: Context, day: date) -> list[Entry]:
    whole_day = Filter(since=ctx.start_of(day), until=ctx.start_of(day + timedelta(days=1)))
    return History(ctx.session).listed(whole_day)


def read(ctx: Context, days: Sequence[date]) -> list[Entry]:
    """The summaries of these days, in the same order, worded from their sources as they are now."""
    stored = {s.day: s for s in ctx.session.scalars(select(Summary).where(Summary.day.in_(days)))}
    found = []
    for summary in (stored[day] for day in dict.fromkeys(days) if day in stored):
        sources = History(ctx.session).listed(Filter(ids=tuple(summary.message_ids)))[::-1]
        if sources:
            text = " … ".join(brief(source.text) for source in sources)
            if summary.text and (shown := _all_still_told(ctx, summary.source_ids or [])):
                text, sources = f"{BY_MODEL}{summary.text}", shown
            about = tuple(source.key for source in sources)
            found.append(Entry(SUMMARY, text, sources[0].at, id=summary.id, about=about))
    return found


def _all_still_told(ctx: Context, ids: list[int]) -> list[Entry]:
    """Nothing, once one of them has become a note, which may since have been corrected."""
    found = History(ctx.session).listed(Filter(ids=tuple(ids)))[::-1]
    return found if len(found) == len(ids) else []


def days_within(ctx: Context, since: datetime, until: datetime) -> list[date]:
    """Those that have a summary, the latest first."""
    first, after = ctx.frame.day_of(since), ctx.frame.day_of(until)
    query = select(Summary.day).where(Summary.day >= first, Summary.day < after)
    return list(ctx.session.scalars(query.order_by(Summary.day.desc())))
