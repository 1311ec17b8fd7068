"""Slot types and readers for talk about getting somewhere."""

from contextlib import suppress

from tools.calls import Call
from tools.context import Context
from tools.planning import fixed, outings, trips
from tools.planning.operations.day import PARTS
from tools.reminders import request, schedule
from tools.reminders.tables import Reminder
from tools.slots import Heard, reader, slot_type
from tools.when import ImpossibleTime
from tools.when.operations import day, length
from tools.words import gist, words

# A place and its time take no more, and the cap keeps the time grammar off long pastes.
MAX_OUTING_CHARS = 120

_NOT_ONE_DAY = frozenset(["at", "in", "every", "week", "weekend", "month", "year"])


def _asked(ctx: Context, text: str) -> request.Request | None:
    with suppress(ImpossibleTime):
        asked = request.parse(text, ctx.frame) if len(text) <= MAX_OUTING_CHARS else None
        return asked if asked and outings.is_a_place(asked.subject) else None
    return None


@slot_type
def outing(ctx: Context, text: str) -> float:
    """A place and a time or a day: "the dentist at 2"."""
    asked = _asked(ctx, text)
    return float(bool(asked and asked.when and not asked.when.leads))


@slot_type
def timed_outing(ctx: Context, text: str) -> float:
    """As `outing`, where nothing else says that there is a journey: not "bed by 11"."""
    asked = _asked(ctx, text)
    if asked is None or asked.when is None or asked.when.leads:
        return 0.0
    return float(outings.has_an_hour(asked.when) and outings.needs_a_journey(asked.subject))


@slot_type
def journey(ctx: Context, text: str) -> float:
    """An answer to "how long?", or a new hour for the appointment that it was just asked of."""
    if outings.corrected_hour(text):
        shown = str(ctx.floor.fresh("reminder", ctx.now))
        return float(any(q.call.args.get("which") == shown for q in ctx.floor.questions[:1]))
    with suppress(ImpossibleTime):
        return float(len(text) <= MAX_OUTING_CHARS and outings.journey_length(text) is not None)
    return 0.0


@slot_type
def journey_time(ctx: Context, text: str) -> float:
    """A length with its unit and no other words, so that it can't swallow the hour before it."""
    return length(ctx, outings.longer_end(text))


@slot_type
def hour_there(ctx: Context, text: str) -> float:
    """What follows "be there": "at 4", "by 9 tomorrow"."""
    with suppress(ImpossibleTime):
        found = request.read_when(text, ctx.frame) if len(text) <= MAX_OUTING_CHARS else None
        return float(found is not None and outings.has_an_hour(found))
    return 0.0


@reader
def time_to_be_there(ctx: Context, heard: Heard) -> list[Call]:
    """It may be the answer to "what time do you need to be there?"."""
    for question in ctx.floor.questions:
        if question.call.op == "plan.backwards" and not question.passed_over:
            ctx.floor.questions.remove(question)
            return [question.call.having(**heard.call.args)]
    return [heard.call]


@slot_type
def part_of_day(_ctx: Context, text: str) -> float:
    return float(text.lower() in PARTS)


@slot_type
def plan_day(ctx: Context, text: str) -> float:
    """One day, or part of one. "Schedule tomorrow at 3" and "plan next week" are not."""
    said = words(text)
    if not said or len(said) > 3 or not _NOT_ONE_DAY.isdisjoint(said):
        return 0.0
    return float(said == ["today"]) or day(ctx, text)


@slot_type
def appointment(ctx: Context, text: str) -> float:
    """One that is set: named, or else shown a moment ago."""
    shown = ctx.floor.fresh("reminder", ctx.now)
    if not gist(text) and not shown:
        return 0.0
    match = schedule.REMINDERS.match(ctx, text if gist(text) else str(shown))
    found = (ctx.session.get_one(Reminder, thing.ref.id) for thing in match.things)
    return match.score * any(fixed.is_appointment(r) or trips.trip_to(ctx, r) for r in found)


@slot_type
def trip_ahead(ctx: Context, text: str) -> float:
    return appointment(ctx, text) or float(not text and bool(trips.ahead(ctx)))


@reader
def unless_planned(ctx: Context, heard: Heard) -> list[Call]:
    """ "…, so when do I leave?" has been answered by the words before it."""
    if "plan.backwards" in ctx.reply.tried or "plan.travel" in ctx.reply.tried:
        return []
    what = outings.without_lead_in(heard.before)
    if not heard.call.args.get("which") and outing(ctx, what):
        return [Call("plan.backwards", {"what": what})]
    return [heard.call]
