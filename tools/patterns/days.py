"""Kinds of day, which patterns compare and plans wait for."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial

from sqlalchemy import select

from tools.care.tables import CareEntry
from tools.context import Context
from tools.energy import level
from tools.hours.record import client_days
from tools.social import load
from tools.social.costs import FULL_WEEK
from tools.when import ImpossibleTime, read_duration
from tools.when.wording import WEEKDAYS
from tools.words import words

EVERY_DAY = "every day"
# Under six hours is the usual line for short sleep in studies of adults.
SHORT_SLEEP = timedelta(hours=6)

_ROUGHLY = re.compile(r"^(?:(?:for|about|like|maybe|around|only|roughly|barely) )+", re.IGNORECASE)

Days = Callable[[Context, date, date], set[date]]


@dataclass(frozen=True)
class DayKind:
    # Stored, so it never changes.
    name: str
    # Opens a sentence, in lower case: "on client days".
    label: str
    # A regular expression for how people say it, after an "on", "after", "if" or "when".
    said: str
    # Which days were of this kind, from the first to the last, both included.
    days: Days
    # The category of a pattern about it. None if it is only a cue for plans.
    category: str | None = None
    # What must be logged for a day to count, if that isn't obvious.
    known_by: str = ""


def _span(first: date, last: date) -> list[date]:
    return [first + timedelta(days) for days in range((last - first).days + 1)]


def _weekdays(numbers: range, _ctx: Context, first: date, last: date) -> set[date]:
    return {day for day in _span(first, last) if day.weekday() in numbers}


def _with_care(need: str, counts: Callable[[CareEntry], bool]) -> Days:
    def days(ctx: Context, first: date, last: date) -> set[date]:
        within = CareEntry.at.between(ctx.start_of(first), ctx.start_of(last + timedelta(1)))
        entries = ctx.session.scalars(select(CareEntry).filter_by(need=need).where(within))
        frame = ctx.frame
        return {frame.day_of(entry.at) for entry in entries if counts(entry)}

    return days


def _is_short(sleep: CareEntry) -> bool:
    said = words(sleep.detail)
    if not {"nap", "napped"}.isdisjoint(said):
        return False
    with suppress(ImpossibleTime):
        if slept := read_duration(_ROUGHLY.sub("", sleep.detail)):
            return slept < SHORT_SLEEP
    return not {"badly", "terribly", "poorly", "awfully", "barely", "little"}.isdisjoint(said)


def _low_days(ctx: Context, first: date, last: date) -> set[date]:
    reports, frame = level.since(ctx, ctx.start_of(first)), ctx.frame
    low = {frame.day_of(each.at) for each in reports if each.level and each.level <= level.LOW}
    return {day for day in low if day <= last}


def _after_full_weeks(ctx: Context, first: date, last: date) -> set[date]:
    plans = load.by_day(ctx, first - timedelta(7), last)
    return {
        day
        for day in _span(first, last)
        if sum(plans.get(day - timedelta(ago), 0) for ago in range(1, 8)) >= FULL_WEEK
    }


_KINDS = (
    DayKind(EVERY_DAY, "every day", "any day", partial(_weekdays, range(7))),
    DayKind("weekdays", "on weekdays", "(week|work) ?days?", partial(_weekdays, range(5))),
    DayKind("weekends", "at weekends", "weekends?", partial(_weekdays, range(5, 7))),
    *(
        DayKind(name, f"on {name.title()}s", f"{name}s?", partial(_weekdays, range(n, n + 1)))
        for n, name in enumerate(WEEKDAYS)
    ),
    DayKind(
        "short sleep",
        "after a short night",
        r"(short|bad|rough|poor) (sleep|nights?)( sleep| of sleep| days?)?"
        r"|i(ve)? (sleep|slept) (badly|poorly|little)"
        r"|i (dont|didnt|havent) (sleep|slept)( well| much)?",
        _with_care("sleep", _is_short),
        "sleep",
        "I'll go by the sleep that you log, such as “slept 5 hours”.",
    ),
    DayKind(
        "skipped meal",
        "on days with a skipped meal",
        "i(ve)? (skip|skipped|miss|missed) (a meal|breakfast|lunch)",
        _with_care("food", lambda entry: entry.skipped),
        "food",
        "I'll go by what you tell me, such as “skipped lunch”.",
    ),
    DayKind(
        "movement",
        "on days when you move",
        "(gym|exercise|workout) days?|i(ve)? (exercised?|work out|worked out|moved?)",
        _with_care("movement", lambda _entry: True),
        "body",
        "I'll go by the movement that you log, such as “went for a walk”.",
    ),
    DayKind(
        "low energy",
        "on low-energy days",
        "(low|tired)( energy)? days?|(my )?energy is low|(im|i am) (low|tired|drained)",
        _low_days,
        known_by="I'll go by the energy that you log, such as “energy 2”.",
    ),
    DayKind(
        "client",
        "on client days",
        "client days?|i (have|work for|work with|see) (a )?clients?( work)?",
        client_days,
        "energy",
        "A client day is one with time tracked for a client.",
    ),
    DayKind(
        "full social week",
        "after a full social week",
        "(full|busy|big|heavy) social weeks?|social weeks?",
        _after_full_weeks,
        "people",
        "That is any day with three or more social plans in the week before it.",
    ),
)
DAY_KINDS = {kind.name: kind for kind in _KINDS}
