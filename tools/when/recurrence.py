"""A repeat as it is stored: which days, which times, and when it ends."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, Field, field_validator

from tools.reply import series
from tools.when import wording
from tools.when.wallclock import (
    DAY,
    WEEKEND,
    WORKDAYS,
    add_months,
    is_after,
    localize,
    monday_of,
    month_end,
    nth_in_month,
)

Unit = Literal["minute", "day", "week", "month", "year"]
LAST = -1

# Some rules never match again (every 7 days from a Monday, on Fridays). The rarest that does,
# a fifth Monday in February, needs at most 40 tries.
MOST_TRIES = 60

# No clock change skips more, so no earlier wall time can still lie ahead.
LONGEST_GAP = timedelta(hours=2)

_POSITIONS = {1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth", LAST: "last"}


class Recurrence(BaseModel):
    """Local dates and times with no zone, so that a repeat can follow a traveller.

    A `minute` repeat starts at `times[0]`. With `closes` it starts afresh there each day, by the
    wall clock. Without, it runs on from the anchor in elapsed time.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    unit: Unit
    every: Annotated[int, Field(ge=1)] = 1
    anchor: date  # nothing comes before it, and `every` counts from its day, week or month
    times: tuple[time, ...] = ()
    weekdays: tuple[Annotated[int, Field(ge=0, le=6)], ...] = ()  # Monday is 0
    # Which days of the month, where -1 is the last. With `weekdays`, it counts only those.
    positions: tuple[Annotated[int, Field(ge=LAST, le=31)], ...] = ()
    closes: time | None = None
    until: date | None = None  # the last day, inclusive
    until_time: time | None = None  # where the last day is cut short

    @field_validator("times")
    @classmethod
    def _in_order(cls, times: tuple[time, ...]) -> tuple[time, ...]:
        return tuple(sorted(set(times)))

    def at_times(self, *times: time) -> Self:
        return self.model_copy(update={"times": self._in_order(times)})

    def without(self, weekdays: tuple[int, ...]) -> Self | None:
        """The repeat less some days of the week. None if it isn't kept by them, or none is left."""
        usual = [self.anchor.weekday()] if self.unit == "week" else range(7)
        left = tuple(day for day in self.weekdays or usual if day not in weekdays)
        if not left or not weekdays or self.unit in ("month", "year"):
            return None
        unit = "week" if (self.unit, self.every) == ("day", 1) else self.unit
        return self.model_copy(update={"unit": unit, "weekdays": left})

    def after(self, instant: datetime, zone: ZoneInfo) -> datetime | None:
        """The first turn strictly after the instant. None once it has ended, or with no times."""
        if not self.times:
            return None
        try:
            if self.unit == "minute" and self.closes is None:
                turn = self._next_elapsed(instant, zone)
            else:
                turn = self._next_by_the_clock(instant, zone)
            if turn and self.until:
                end = localize(self.until, self.until_time or time.max, zone)
                return None if is_after(turn, end) else turn
        except OverflowError:
            return None
        return turn

    def first_day_from(self, floor: date) -> date | None:
        """The first day of the pattern on or after the floor, whether or not it has ended."""
        floor = max(floor, self.anchor)
        days = self._month_days(floor) if self.unit in ("month", "year") else self._days(floor)
        return next((day for day in days if day >= floor), None)

    def _days(self, floor: date) -> Iterator[date]:
        if self.unit == "week":
            origin, step = monday_of(self.anchor), 7 * self.every
            offsets = sorted(self.weekdays) or [self.anchor.weekday()]
        else:
            origin, step, offsets = self.anchor, self.every if self.unit == "day" else 1, [0]
        first = (floor - origin).days // step
        for period in range(first, first + MOST_TRIES):
            days = (origin + timedelta(days=period * step + offset) for offset in offsets)
            yield from filter(self._allows, days)

    def _month_days(self, floor: date) -> Iterator[date]:
        step = self.every * (12 if self.unit == "year" else 1)
        first = (12 * (floor.year - self.anchor.year) + floor.month - self.anchor.month) // step
        for period in range(first, first + MOST_TRIES):
            last = month_end(add_months(self.anchor, period * step))
            days = (self._day_at(last, n) for n in self.positions or (self.anchor.day,))
            yield from sorted(day for day in days if day)

    def _day_at(self, last: date, position: int) -> date | None:
        if self.weekdays:
            return nth_in_month(last, self.weekdays, position)
        return last.replace(day=position) if 0 < position < last.day else last

    def _allows(self, day: date) -> bool:
        return not self.weekdays or day.weekday() in self.weekdays

    def _next_by_the_clock(self, instant: datetime, zone: ZoneInfo) -> datetime | None:
        earliest = instant.astimezone(zone).replace(tzinfo=None) - LONGEST_GAP
        best = None
        # From the day before, whose window may run past midnight.
        for wall in self._wall_times(earliest.date() - DAY):
            if best and wall >= best.replace(tzinfo=None):
                break
            if wall >= earliest:
                turn = localize(wall.date(), wall.time(), zone)
                if is_after(turn, instant) and (best is None or is_after(best, turn)):
                    best = turn
        return best

    def _wall_times(self, floor: date) -> Iterator[datetime]:
        while day := self.first_day_from(floor):
            if self.unit == "minute" and self.closes is not None:
                opens = datetime.combine(day, self.times[0])
                window = (datetime.combine(day, self.closes) - opens) % DAY
                step = timedelta(minutes=self.every)
                yield from (opens + turn * step for turn in range(window // step + 1))
            else:
                yield from (datetime.combine(day, clock) for clock in self.times)
            floor = day + DAY

    def _next_elapsed(self, instant: datetime, zone: ZoneInfo) -> datetime | None:
        origin = localize(self.anchor, self.times[0], zone).astimezone(UTC)
        step = timedelta(minutes=self.every)
        for _ in range(MOST_TRIES):
            turn = (origin + max(0, (instant - origin) // step + 1) * step).astimezone(zone)
            if self._allows(turn.date()):
                return turn
            instant = localize(turn.date(), time.max, zone)
        return None

    def describe(self) -> str:
        """As in "every other Thursday at 7:00 pm, until 3 Mar"."""
        clocks = [wording.time_of_day(clock) for clock in self.times]
        text = self._describe_days()
        if self.closes is not None and clocks:
            text += f" from {clocks[0]} to {wording.time_of_day(self.closes)}"
        elif self.unit != "minute" and clocks:
            text += f" at {series(clocks)}"
        if self.until:
            text += f", until {wording.day_and_month(self.until)}"
            if (self.until - self.anchor).days >= 365:
                text += f" {self.until.year}"
            if self.until_time is not None:
                text += f" at {wording.time_of_day(self.until_time)}"
        return text

    def _describe_days(self) -> str:
        if self.unit == "month":
            return f"on the {self._describe_positions()} of {self._every('month')}"
        if self.unit == "year":
            month = wording.MONTH_NAMES[self.anchor.month]
            return f"{self._every('year')} on the {self._describe_positions()} of {month}"
        if self.unit == "week":
            weekdays = self.weekdays or (self.anchor.weekday(),)
            if self.every <= 2:
                return self._every(_name_weekdays(weekdays))
            return f"{self._every('week')} on {_name_weekdays(weekdays, 's')}"
        if self.unit == "day":
            text = self._every("day")
        else:
            text = f"every {wording.length(timedelta(minutes=self.every))}"
            text = {"every 1 hour": "every hour", "every 1 minute": "every minute"}.get(text, text)
        return f"{text} on {_name_weekdays(self.weekdays, 's')}" if self.weekdays else text

    def _describe_positions(self) -> str:
        positions = self.positions or (self.anchor.day,)
        if self.weekdays:
            names = [_POSITIONS.get(n) or wording.ordinal(n) for n in positions]
            return f"{series(names)} {_name_weekdays(self.weekdays)}"
        return series(["last day" if n == LAST else wording.ordinal(n) for n in positions])

    def _every(self, unit: str) -> str:
        if self.every > 2:
            return f"every {self.every} {unit}s"
        return f"every other {unit}" if self.every == 2 else f"every {unit}"


def _name_weekdays(weekdays: tuple[int, ...], plural: str = "") -> str:
    days = tuple(sorted(weekdays))
    if days == WORKDAYS:
        return f"weekday{plural}"
    if days == WEEKEND and plural:
        return "weekends"
    if len(days) == 6 and not plural:
        [missing] = set(range(7)) - set(days)
        return f"day except {wording.WEEKDAY_NAMES[missing]}"
    return series([wording.WEEKDAY_NAMES[day] + plural for day in days])
