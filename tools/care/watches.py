"""Proposes water and food: deep in focus, or on an unusual day for someone who tracks them."""

from datetime import datetime, timedelta

from sqlalchemy import func, select

from memory.messages import PERSON, Message
from tools.attention.nudge import Nudge, Topic, rule, topic
from tools.calls import Call, Choice
from tools.care import record
from tools.care.needs import need_in
from tools.care.tables import CareEntry, Need
from tools.context import Context
from tools.focus import state as focus
from tools.reminders import schedule

# The ceiling on flow: until then, nothing breaks in.
LONG_FOCUS = timedelta(hours=3)
# Logged on most days of the last week, a need is one that they mean to keep track of.
TRACKED_DAYS, TRACKED_WITHIN = 4, timedelta(days=7)
# Counted from their first word of the day, so that it fits a night owl. Past the second, the
# day is nearly over and a nudge would only read as a verdict on it.
INTO_THE_DAY = timedelta(hours=6), timedelta(hours=10)

WATER = topic(Topic("water", "water", "anchor", acted_on_by=("care.log",), priority=6))
FOOD = topic(Topic("food", "food", "anchor", acted_on_by=("care.log", "care.skip"), priority=6))

_WORDINGS: dict[Need, tuple[Topic, tuple[str, ...]]] = {
    "water": (
        WATER,
        (
            "A glass of water might be welcome.",
            "Sliding a glass of water your way.",
            "A few sips of water would count.",
        ),
    ),
    "food": (
        FOOD,
        (
            "I have no food logged for a while; anything easy to eat counts.",
            "Something to eat might help, even a snack.",
            "If food has slipped past, the nearest thing to eat will do.",
        ),
    ),
}


@rule
def water_and_food(ctx: Context) -> list[Nudge]:
    nudges = []
    for need, (subject, wordings) in _WORDINGS.items():
        if occasion := _deep_in_focus(ctx, need) or _unusual_day(ctx, need):
            had = Choice("Had some", Call("care.log", {"need": need}))
            nudges.append(Nudge(subject, occasion, wordings, choices=[had]))
    return nudges


def _deep_in_focus(ctx: Context, need: Need) -> str | None:
    period = focus.current(ctx)
    if period is None or ctx.now - period.unbroken_since < LONG_FOCUS:
        return None
    # Anything logged since the stretch began settles it, so no later nudge comes on its own.
    return (
        None if _is_seen_to(ctx, need, period.unbroken_since) else f"{period.unbroken_since:%FT%R}"
    )


def _unusual_day(ctx: Context, need: Need) -> str | None:
    frame = ctx.frame
    start = ctx.start_of(frame.today)
    days = {frame.day_of(entry.at) for entry in record.since(ctx, need, start - TRACKED_WITHIN)}
    if len(days) < TRACKED_DAYS or _is_seen_to(ctx, need, start):
        return None
    first_word = select(func.min(Message.at)).where(Message.at >= start, Message.speaker == PERSON)
    began = ctx.session.scalar(first_word)
    if began is None or not INTO_THE_DAY[0] <= ctx.now - began <= INTO_THE_DAY[1]:
        return None
    has_own = any(need_in(reminder.text) == need for reminder, _ in schedule.upcoming(ctx))
    return None if has_own else frame.today.isoformat()


def _is_seen_to(ctx: Context, need: Need, since: datetime) -> bool:
    """A meal that they said they skipped counts: they know."""
    query = select(CareEntry.id).filter_by(need=need).where(CareEntry.at > since)
    return ctx.session.scalar(query.limit(1)) is not None
