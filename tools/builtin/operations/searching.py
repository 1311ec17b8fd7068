"""One search across all that is kept, and a look back over a stretch of time."""

from dataclasses import replace
from datetime import datetime, timedelta
from itertools import chain

from memory.archive.store import PERSON, Entry, Filter
from memory.messages import MESSAGE, History
from tools.builtin import summaries
from tools.builtin.answering import answer
from tools.builtin.finding import SHORTLIST, Findings, find, kinds
from tools.builtin.operations.keeping import Limit, as_tag
from tools.builtin.periods import Period, find_period
from tools.builtin.query import Asks
from tools.builtin.results import Found, Hit
from tools.builtin.sources import REWORDINGS, SOURCES, area_of
from tools.builtin.summaries import SUMMARY
from tools.builtin.wording import say_answer, say_list
from tools.context import Context
from tools.operation import Refusal, operation
from tools.reply import quote, series

# Among this many of the best hits, the newer of two that conflict is put first.
CONTENDERS = 3
# A look back is a glance, not a transcript.
MAX_RECAP = 7
RECENT = timedelta(days=1)

_NOTHING = "I have nothing on that."


@operation("search", intent="recall", tool="notes", withheld=("asks",))
def search(
    ctx: Context,
    query: str = "",
    limit: Limit = 10,
    kind: str | None = None,
    author: str | None = None,
    tag: str | None = None,
    since: str | None = None,
    until: str | None = None,
    asks: Asks | None = None,
) -> Found:
    """Find notes, messages, tasks and whatever else is kept, the best first.

    `since` and `until` are ISO times, or words such as "March" or "last week"; both ends count.
    With filters and no query, it lists what they let through, the newest first.
    """
    # With `asks`, the query is the rest of such a question, and only what answers it is given.
    where = Filter(
        kind=_kind(kind),
        author=author and (PERSON if author.lower() in ("me", "you", "i") else author.lower()),
        tag=tag and as_tag(tag),
        since=_edges(ctx, since)[0] if since else None,
        until=_edges(ctx, until)[1] if until else None,
    )
    if where.kind == SUMMARY:
        return _search_summaries(ctx, query, replace(where, kind=None), limit)
    if not query.strip() and not asks and where != Filter():
        return Found([Hit.of(ctx, entry) for entry in _browse(ctx, where, limit)], False)
    is_guess = False
    findings = find(
        ctx, question(query, asks), where, SHORTLIST if asks else max(limit, CONTENDERS)
    )
    if findings.query.is_vague and findings.query.period and not where.kind:
        entries = _recap(ctx, findings.query.period, where, min(limit, MAX_RECAP))
    elif asks:
        findings = _in_other_words(ctx, question(query, asks), where, findings)
        entries, is_guess = _answer(ctx, findings, where, wants_all=asks == "about")
    else:
        entries = _list(ctx, findings, limit)
    if findings.lack:
        ctx.footnote(f"I searched by words only, since {findings.lack}.")
    hits = [Hit.of(ctx, entry) for entry in entries[:limit]]
    return Found(hits, findings.model is not None, is_guess)


def question(query: str, asks: Asks | None) -> str:
    return f"{asks} {query}" if asks in ("where", "when") else query


def _in_other_words(ctx: Context, asked: str, where: Filter, first: Findings) -> Findings:
    """The findings of the first wording that is answered, or else those of the one asked."""
    others = [text for reword in REWORDINGS for text in reword(ctx, asked)]
    if not others:
        return first
    each = chain([first], (find(ctx, text, where, SHORTLIST) for text in others))
    return next((one for one in each if (found := answer(one)) and found.is_exact), first)


def _answer(
    ctx: Context, findings: Findings, where: Filter, *, wants_all: bool
) -> tuple[list[Entry], bool]:
    """What was quoted, and whether it was only a guess."""
    if findings.query.is_vague:
        # "What did I tell you?" and "where did I put it?" mean what was kept a moment ago.
        if latest := ctx.archive.listed(replace(where, since=ctx.now - RECENT), 1):
            ctx.say("Your latest note:")
            say_list(ctx, "", latest)
            return latest, False
    elif found := answer(findings, whoever=wants_all):
        return say_answer(ctx, found, findings.query, wants_all=wants_all), not found.is_exact
    if not ctx.reply.shown:
        # "It" is now the thing that wasn't found, and no longer an earlier note.
        ctx.floor.focus = [ref for ref in ctx.floor.focus if ref.kind not in ("note", MESSAGE)]
    ctx.say(_NOTHING)
    return [], False


def _browse(ctx: Context, where: Filter, limit: int) -> list[Entry]:
    found = ctx.archive.listed(where, limit + 1) + History(ctx.session).listed(where, limit + 1)
    for kind, source in SOURCES.items():
        if where.kind in (None, kind):
            # Every text holds the empty fragment.
            found += filter(where.admits, source.entries(ctx, [""]))
    found = [entry for entry in found if ctx.may_see(area_of(entry.kind))]
    keys = {entry.key for entry in found}
    found = [entry for entry in found if keys.isdisjoint(entry.about)]
    found.sort(key=lambda entry: (entry.at, entry.id), reverse=True)
    if not found:
        ctx.say(_NOTHING)
        return []
    heading = f"The newest {limit}; there are more:" if len(found) > limit else "The newest first:"
    say_list(ctx, heading, found[:limit])
    return found[:limit]


def _list(ctx: Context, findings: Findings, limit: int) -> list[Entry]:
    found = answer(replace(findings, candidates=findings.candidates[:CONTENDERS]), whoever=True)
    first = found.candidates if found and found.is_exact else []
    ranked = [*first, *(each for each in findings.candidates if each not in first)]
    entries = [each.entry for each in ranked[:limit]]
    if not entries:
        ctx.say(_NOTHING)
        return []
    if not first:
        ctx.say("Nothing has all of those words. The closest:")
    say_list(ctx, "The best first:" if first else "", entries, findings.query)
    return entries


def _recap(ctx: Context, period: Period, where: Filter, limit: int) -> list[Entry]:
    """The days' summaries, and the notes and the newer messages that no summary covers."""
    within = replace(where, since=period.since, until=period.until)
    days = summaries.days_within(ctx, period.since, period.until)
    told = History(ctx.session).listed(within, SHORTLIST)
    entries = [entry for entry in told if ctx.frame.day_of(entry.at) not in days]
    entries += filter(within.admits, summaries.read(ctx, days))
    entries += ctx.archive.listed(within, SHORTLIST)
    picked = summaries.telling(entries, limit)
    if picked:
        say_list(ctx, f"From what you said {period.words}:", picked)
        total = History(ctx.session).count(within) + ctx.archive.count(within)
        more = total - sum(len(each.about) if each.kind == SUMMARY else 1 for each in picked)
        if more > 0:
            ctx.say(f"That leaves out {more:,} more. Ask “what did I say about…” for one subject.")
    else:
        ctx.say(f"I have nothing that you said {period.words}.")
    return picked


def _search_summaries(ctx: Context, query: str, where: Filter, limit: int) -> Found:
    """A day's summary is found by anything that was said on that day."""
    findings = find(ctx, query, where, SHORTLIST)
    said = [each.entry for each in findings.candidates if each.entry.kind == MESSAGE]
    days = [ctx.frame.day_of(entry.at) for entry in said]
    if findings.query.is_vague and (period := findings.query.period):
        days = summaries.days_within(ctx, period.since, period.until)
    elif not query.strip():
        since = where.since or datetime.fromtimestamp(0, ctx.frame.zone)
        days = summaries.days_within(ctx, since, where.until or ctx.now)
    entries = summaries.read(ctx, days)[:limit]
    if entries:
        say_list(ctx, "The best first:", entries)
    else:
        ctx.say(_NOTHING)
    return Found([Hit.of(ctx, entry) for entry in entries], findings.model is not None)


def _kind(typed: str | None) -> str | None:
    if typed is None:
        return None
    known = [*kinds(), SUMMARY]
    name = typed.lower().replace("summaries", SUMMARY).removesuffix("s")
    if name not in known:
        raise Refusal(f"Nothing is of the kind {quote(typed)}; the kinds are {series(known)}.")
    return name


def _edges(ctx: Context, text: str) -> tuple[datetime, datetime]:
    """The start and the end of the time that some words name."""
    period = find_period(f"in {text}", ctx.frame) or find_period(text, ctx.frame)
    if period and period.rest.strip() in ("", "in"):
        return period.since, period.until
    try:
        instant = datetime.fromisoformat(text)
        instant = ctx.local(instant if instant.tzinfo else instant.replace(tzinfo=ctx.frame.zone))
    except (ValueError, OverflowError):
        raise Refusal(
            f"I can't read {quote(text)} as a time; try “2027-03-02”, “March” or “last week”."
        ) from None
    return instant, instant + datetime.resolution
