"""Calendar and clock arithmetic that survives short months and clock changes."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from tools.when.frame import Frame

DAY = timedelta(days=1)
WEEK = timedelta(weeks=1)
WORKDAYS = (0, 1, 2, 3, 4)
WEEKEND = (5, 6)


@dataclass(frozen=True)
class Length:
    """A length of time. Months and days are counted on the calendar, and seconds elapse."""

    months: int = 0
    days: int = 0
    seconds: float = 0

    def __add__(self, other: "Length") -> "Length":
        return Length(
            self.months + other.months, self.days + other.days, self.seconds + other.seconds
        )

    def __neg__(self) -> "Length":
        return Length(-self.months, -self.days, -self.seconds)

    @property
    def roughly(self) -> timedelta:
        """As a plain duration, in which a month has to be 30 days and a year 365."""
        years, months = divmod(self.months, 12)
        return timedelta(days=365 * years + 30 * months + self.days, seconds=self.seconds)

    def after_day(self, day: date) -> date:
        return add_months(day, self.months) + timedelta(days=self.days)

    def after(self, start: datetime, zone: tzinfo) -> datetime:
        if self.months or self.days:
            local = start.astimezone(zone)
            start = localize(self.after_day(local.date()), local.time(), zone)
        return (start.astimezone(UTC) + timedelta(seconds=self.seconds)).astimezone(zone)


def localize(day: date, clock: time, zone: tzinfo) -> datetime:
    """A time that the clocks skip moves on by the gap; one that they repeat is the first."""
    return datetime.combine(day, clock.replace(fold=0), zone).astimezone(UTC).astimezone(zone)


def on_day(day: date, clock: time, frame: Frame) -> datetime:
    """That time of day on that calendar date, in the person's zone."""
    return localize(day, clock, frame.zone)


def elapsed(start: datetime, end: datetime) -> timedelta:
    """Python subtracts and compares datetimes of one zone by their wall clocks; this doesn't."""
    return end.astimezone(UTC) - start.astimezone(UTC)


def is_after(later: datetime, earlier: datetime) -> bool:
    return elapsed(earlier, later) > timedelta()


def month_end(day: date) -> date:
    return day.replace(day=31) if day.month == 12 else date(day.year, day.month + 1, 1) - DAY


def add_months(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    if not date.min.year <= year <= date.max.year:
        raise OverflowError("date value out of range")
    last = month_end(date(year, month + 1, 1))
    return last.replace(day=min(day.day, last.day))


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def weekday_from(floor: date, weekday: int) -> date:
    """The first such weekday on or after the floor."""
    return floor + timedelta(days=(weekday - floor.weekday()) % 7)


def nth_in_month(month: date, weekdays: tuple[int, ...], nth: int) -> date | None:
    """The month's nth day among those weekdays, where -1 is the last."""
    days = (month.replace(day=number + 1) for number in range(month_end(month).day))
    matching = [day for day in days if day.weekday() in weekdays]
    return matching[nth - 1 if nth > 0 else nth] if abs(nth) <= len(matching) else None


def add_workdays(day: date, count: int) -> date:
    weeks, left = divmod(count - 1, len(WORKDAYS))
    day += weeks * WEEK
    for _ in range(left + 1):
        day += DAY
        while day.weekday() in WEEKEND:
            day += DAY
    return day
