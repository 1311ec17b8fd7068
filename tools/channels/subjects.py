"""Works out which past reminder or nudge a question is about."""

import re
from datetime import datetime, time, timedelta
from typing import get_args

from sqlalchemy import ColumnElement, select

from tools.attention.nudge import TOPICS, Topic
from tools.context import Context
from tools.reminders.medication import is_about_medication, names_in
from tools.reminders.tables import Occurrence, Reminder, State
from tools.when import on_day
from tools.when.wording import WEEKDAY_NAMES
from tools.words import VERB_STEMS, gist, words

# From the first, and up to the second.
Span = tuple[datetime, datetime]

# "That", with nothing named, is about something this recent.
LATELY = timedelta(hours=24)
# As long as letters are kept.
ON_RECORD = timedelta(days=30)
# People round: the reminder "at 4" may have been set for ten to.
ABOUT = timedelta(minutes=29)

# When each begins and ends. None is the edge of the person's day.
_PARTS = {
    "morning": (None, time(12)),
    "afternoon": (time(12), time(18)),
    "evening": (time(17), None),
    "night": (time(17), None),
}
_TIME_WORDS = gist(f"today yesterday last earlier am pm {' '.join([*_PARTS, *WEEKDAY_NAMES])}")
_CLOCK = re.compile(r"(?:\bat |\b(?=[\d:.]+ ?[ap]m))(1?\d|2[0-3])(?:[:.]([0-5]\d))? ?([ap]m)?\b")


def lately(ctx: Context) -> Span:
    return ctx.now - LATELY, ctx.now + ABOUT


def naming(which: str) -> frozenset[str]:
    """The words that say what a thing is, and not when it was."""
    return frozenset(word for word in gist(which) - _TIME_WORDS if not word[0].isdigit())


def likeness(which: str, text: str) -> int:
    """A shared verb alone says nothing: "call mum" isn't "call the vet"."""
    shared = naming(which) & gist(text)
    if shared - VERB_STEMS or shared == naming(which):
        return len(shared)
    return is_about_medication(which) and not names_in(which) and is_about_medication(text)


def topic_named(which: str) -> Topic | None:
    named = gist(which)
    each = (t for t in TOPICS.values() if named and named <= gist(f"{t.label} {t.name}"))
    return next(each, None)


def span_in(ctx: Context, text: str) -> Span | None:
    """The stretch of the past that words such as "yesterday morning" or "at 4" name."""
    said, frame = words(text), ctx.frame
    weekdays = [n for n, name in enumerate(WEEKDAY_NAMES) if name.lower() in said]
    is_yesterday = "yesterday" in said or {"last", "night"} <= set(said)
    back = (frame.today.weekday() - weekdays[0]) % 7 if weekdays else int(is_yesterday)
    day = frame.today - timedelta(days=back)
    start, end = ctx.start_of(day), ctx.start_of(day + timedelta(days=1))
    if found := _CLOCK.search(text.lower()):
        hour, minute = int(found[1]), int(found[2] or 0)
        either = [hour] if hour > 12 else [hour % 12, hour % 12 + 12]
        hours = {"am": either[:1], "pm": either[-1:]}.get(found[3], either)
        times = [on_day(day - timedelta(n), time(h, minute), frame) for n in (0, 1) for h in hours]
        at = max(each for each in times if each <= ctx.now)
        return at - ABOUT, at + ABOUT
    if part := next((_PARTS[word] for word in said if word in _PARTS), None):
        opens, closes = (edge and on_day(day, edge, frame) for edge in part)
        return opens or start, closes or end
    return (start, end) if back or weekdays or "today" in said else None


def turns_in(ctx: Context, span: Span, *conditions: ColumnElement[bool]) -> list[Occurrence]:
    """Those that came due or rang then, the latest first."""
    start, end = span[0], min(span[1] - timedelta.resolution, ctx.now)
    # The index of ring times begins with the state.
    rang = Occurrence.state.in_(get_args(State)) & Occurrence.rang_at.between(start, end)
    came = Occurrence.at.between(start, end) | rang
    query = select(Occurrence).where(came, *conditions)
    return sorted(ctx.session.scalars(query), key=lambda t: (t.at, -t.id), reverse=True)


def turn_in_mind(ctx: Context, span: Span | None) -> Occurrence | None:
    """The one just shown; else the latest that they didn't answer; else the latest."""
    shown = None if span else ctx.floor.fresh("reminder", ctx.now)
    turns = turns_in(ctx, span or lately(ctx))
    turns = [turn for turn in turns if turn.reminder.ref == shown] or turns
    unanswered = [turn for turn in turns if turn.state != "done"]
    return next(iter(unanswered + turns), None) or (_next_turn(ctx, [shown.id]) if shown else None)


def turn_named(ctx: Context, which: str, span: Span | None) -> Occurrence | None:
    since = ctx.now - ON_RECORD
    query = select(Reminder.id, Reminder.text).join(Occurrence).where(Occurrence.at > since)
    scores = {id_: likeness(which, text) for id_, text in ctx.session.execute(query.distinct())}
    best = max(scores.values(), default=0)
    ids = [id_ for id_, score in scores.items() if score and score == best]
    # Failing one in the span, the one before it: turns that were slept through leave no row.
    spans = [span, (since, span[1])] if span else [(since, ctx.now + ABOUT)]
    turns = (
        turn for each in spans for turn in turns_in(ctx, each, Occurrence.reminder_id.in_(ids))
    )
    return next(turns, None) or _next_turn(ctx, ids)


def _next_turn(ctx: Context, reminder_ids: list[int]) -> Occurrence | None:
    query = select(Occurrence).where(Occurrence.reminder_id.in_(reminder_ids))
    return ctx.session.scalar(query.where(Occurrence.at > ctx.now).order_by(Occurrence.at).limit(1))
