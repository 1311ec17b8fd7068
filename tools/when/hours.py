"""Settle which of its two readings an hour without am or pm has."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta, tzinfo

from tools.when.errors import ImpossibleTime
from tools.when.meaning import Clock, Period
from tools.when.periods import MORNING, NIGHT
from tools.when.wallclock import DAY, localize

# On a named day, 7 is the morning and 6 the evening.
DAYTIME_OPENS = 7

# Before this hour nobody expects a reminder, unless they are plainly still up for it.
SMALL_HOURS_END = 6

# An hour that comes round this soon is the one that was meant, whatever the time of night.
SOON = timedelta(hours=2, minutes=30)


# Words that say which half of the day is meant, for the hours at which they plausibly do.
_CUES = (
    (("wake", "waking", "get up", "breakfast", "alarm", "sunrise", "at dawn"), range(4, 12)),
    (("dinner", "supper", "sunset", "pub", "drinks"), range(17, 22)),
    (("party", "gig", "concert", "karaoke", "cinema"), range(12, 23)),
    (("to bed", "for bed", "before bed", "bedtime", "to sleep", "wind down"), range(20, 27)),
)


def cued_hours(words: Iterable[str]) -> range:
    text = f" {' '.join(words)} "
    return next((hours for cues, hours in _CUES if any(f" {c} " in text for c in cues)), range(0))


def readings(clock: Clock, period: Period | None = None) -> list[timedelta]:
    """How far into its day the time may be, likeliest first. Past 24 hours is that night."""
    if clock.fault:
        raise ImpossibleTime(f"{clock.fault} isn't a time of day.")
    if clock.settled:
        late = period is not None and period.opens > 12 and clock.hour < NIGHT.opens - 12
        early = period == MORNING and clock.hour == 24
        hours = [clock.hour + 24 * (late - early)]
    elif period:
        hours = [period.opens + (clock.hour - period.opens) % 12]
    else:
        likely = DAYTIME_OPENS + (clock.hour - DAYTIME_OPENS) % 12
        hours = [likely, likely + 12 if likely <= 12 else likely - 12]
    return [timedelta(hours=hour, minutes=clock.minute, seconds=clock.second) for hour in hours]


def likeliest(clock: Clock, period: Period | None, cued: range) -> timedelta:
    options = readings(clock, period)
    hours = [*options, *(option + DAY for option in options if not clock.settled and not period)]
    return next((hour for hour in hours if hour // timedelta(hours=1) in cued), options[0])


def since_midnight(clock: time) -> timedelta:
    return timedelta(hours=clock.hour, minutes=clock.minute, seconds=clock.second)


def as_time(into_day: timedelta) -> time:
    minutes, second = divmod(into_day.seconds, 60)
    return time(*divmod(minutes, 60), second)


def moment(day: date, into_day: timedelta, zone: tzinfo) -> datetime:
    return localize(day + into_day.days * DAY, as_time(into_day), zone)
