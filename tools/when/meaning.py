"""What time words say before they are tied to a moment, and what they come to after."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Any

from tools.when.recurrence import Recurrence, Unit
from tools.when.wallclock import Length


@dataclass(frozen=True)
class When:
    """A time that was read from text."""

    at: datetime | None = None  # for a repeat, its first turn
    day: date | None = None  # only when no time of day was named
    repeat: Recurrence | None = None
    leads: tuple[timedelta, ...] = ()  # warnings ahead of `at`, which stays the event's own time
    offset: timedelta | None = None  # when it was given as a distance from now
    spans: tuple[tuple[int, int], ...] = ()  # where the time words stood
    rest: str = ""  # the text without them


@dataclass(frozen=True)
class Clock:
    """A time of day as typed, which may not exist. Midnight at the end of a day is hour 24."""

    hour: int
    minute: int = 0
    second: int = 0
    settled: bool = False  # am or pm is known
    fault: str = ""  # the typed form, if there is no such time


@dataclass(frozen=True)
class Period:
    """A part of the day. Hours run past 24 into the night."""

    usual: time  # what it means with no hour given
    opens: int  # an hour given with it falls in the twelve hours from here
    closes: int  # until this hour, it is still going on
    is_event: bool = False  # "after lunch" also says something that is worth keeping in the text


@dataclass(frozen=True)
class TimedLead(Length):
    """A warning some days ahead at an hour of its own: "the night before", "a day before at 6"."""

    period: Period | None = None
    clock: Clock | None = None


@dataclass(frozen=True)
class Cadence:
    """How often, in the terms of `Recurrence`. With no unit, it only picks days."""

    unit: Unit | None = None
    every: int = 1
    weekdays: tuple[int, ...] = ()
    positions: tuple[int, ...] = ()

    def joined(self, other: "Cadence") -> "Cadence | None":
        if (self.weekdays and other.weekdays) or (self.positions and other.positions):
            return None
        paces = {(c.unit, c.every) for c in (self, other) if c.unit}
        if len(paces) > 1:
            paces.discard(("day", 1))  # "every day, every two hours"
        if len(paces) > 1:
            return None
        unit, every = paces.pop() if paces else (None, 1)
        return Cadence(
            unit, every, self.weekdays or other.weekdays, self.positions or other.positions
        )


@dataclass(frozen=True)
class Day:
    """A way of naming a day. `on` gives the first such day on or after a date."""

    on: Callable[[date], date]
    pattern: Cadence | None = None  # what it picks out in a repeat: "Thursday", "the 15th"
    is_today: bool = False
    is_fixed: bool = False

    @classmethod
    def fixed(cls, day: date, *, is_today: bool = False) -> "Day":
        return cls(lambda _: day, is_today=is_today, is_fixed=True)

    def counted_from(self, floor: date) -> "Day":
        return Day(lambda _: self.on(floor), is_fixed=True)

    @property
    def is_weekday(self) -> bool:
        return self.pattern is not None and not self.pattern.positions


@dataclass(frozen=True)
class Stretch:
    """A run of days: "next week", "in March"."""

    first: date
    last: date


@dataclass(frozen=True)
class Meaning:
    """Slots that rules fill. Two meanings join if they fill different ones."""

    day: Day | None = None
    stretch: Stretch | None = None
    side: int = 0  # -1 for "before Friday", 1 for "after Friday"
    clocks: tuple[Clock, ...] = ()
    periods: tuple[Period, ...] = ()
    zone: tzinfo | None = None
    offset: Length | None = None  # from now
    shift: Length | None = None  # from the time that the other slots name
    leads: tuple[Length, ...] = ()

    cadence: Cadence | None = None
    times_each: int = 0  # the two of "twice a day"
    on_the_hour: bool = False
    closes: Clock | None = None  # the end of "between 9 and 5", whose start is in `clocks`
    skipped: tuple[int, ...] = ()  # weekdays
    starts: Day | None = None
    until: Day | None = None
    until_clock: Clock | None = None
    lasting: Length | None = None
    count: int = 0

    refusal: str = ""  # why these words, though they are about time, can't be kept
    # Counts only beside another time word: the 5 in "tomorrow 5", or a bare "morning".
    leans: bool = False

    @property
    def names_a_time(self) -> bool:
        return bool(
            self.day
            or self.stretch
            or self.clocks
            or self.periods
            or self.offset
            or self.cadence
            or self.starts
            or self.refusal
        )

    @property
    def limits_a_repeat(self) -> bool:
        return bool(self.skipped or self.until or self.until_clock or self.lasting or self.count)

    def is_limited_by(self, limit: "Meaning") -> bool:
        """In "run every day for 20 minutes", the minutes are the run's and not the repeat's."""
        within_a_day = limit.lasting is not None and limit.lasting.seconds > 0
        return self.cadence is not None and (self.cadence.unit == "minute" or not within_a_day)

    def joined(self, other: "Meaning") -> "Meaning | None":
        slots: dict[str, Any] = {name: value for name, value in vars(other).items() if value}
        slots["leans"] = self.leans and other.leans
        if self.cadence and other.cadence:
            slots["cadence"] = self.cadence.joined(other.cadence)
            if slots["cadence"] is None:
                return None
        if self.periods and other.periods and self.periods[0].opens == other.periods[0].opens:
            clashes = slots.keys() - {"leans", "cadence", "periods"}  # "first thing in the morning"
            slots["periods"] = self.periods
        else:
            clashes = slots.keys() - {"leans", "cadence"}
        if any(getattr(self, name) for name in clashes):
            return None
        joined = replace(self, **slots)
        return joined if joined._is_coherent else None

    @property
    def _is_coherent(self) -> bool:
        if self.stretch and self.day and self.day.is_fixed:
            return False
        if self.offset is None:
            return True
        if self.cadence and not self.offset.seconds:
            return not self.stretch
        if self.offset.seconds:
            return not (self.day or self.stretch or self.clocks or self.periods)
        return not self.stretch and (self.day is None or self.day.is_weekday)
