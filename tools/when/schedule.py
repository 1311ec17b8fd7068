"""Tie a repeating meaning to the calendar, or refuse it if any of it would be lost."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta

from tools.when import hours
from tools.when.errors import ImpossibleTime
from tools.when.frame import Frame
from tools.when.meaning import Cadence, Clock, Day, Meaning, When
from tools.when.recurrence import Recurrence, Unit
from tools.when.repeats import CANT_KEEP
from tools.when.resolve import named_day, one_off
from tools.when.wallclock import DAY, Length

# A count is turned into an end by walking its turns, so it needs a bound.
MOST_TURNS = 500

_NEVER = "That repeat would end before its first turn."


def repeating(meaning: Meaning, frame: Frame, cued: range) -> When:
    if meaning.zone not in (None, frame.zone):
        raise ImpossibleTime("A repeat follows your own clock, so tell me it in your local time.")
    meaning, cadence = _days_into_cadence(meaning)
    if cadence.unit != "minute" and meaning.until and meaning.until_clock and not meaning.clocks:
        # In "every day until Friday at 9", the hour belongs to the repeat.
        meaning = replace(meaning, clocks=(meaning.until_clock,), until_clock=None)
    start = _start(meaning, frame)
    if cadence.unit == "minute":
        repeat = _by_minutes(meaning, cadence, start, frame, cued)
    else:
        repeat = _by_days(meaning, cadence, start, frame, cued)
    repeat = _with_end(repeat, meaning, frame)
    if repeat.times:
        return When(at=_first_turn(repeat, frame), repeat=repeat)
    day = repeat.first_day_from(start)
    if day is None or (repeat.until and day > repeat.until):
        raise ImpossibleTime(_NEVER)
    return When(day=day, repeat=repeat)


def several_times(meaning: Meaning, frame: Frame, cued: range) -> When:
    """As in "tomorrow at 8am and 8pm": a daily repeat that ends after one round."""
    day = named_day(meaning, frame)
    times = max(len(meaning.clocks), len(meaning.periods))
    once = replace(meaning, cadence=Cadence("day"), day=None, stretch=None, offset=None, starts=day)
    return repeating(replace(once, until=day, count=0 if day else times), frame, cued)


def _first_turn(repeat: Recurrence, frame: Frame) -> datetime:
    turn = repeat.after(frame.instant, frame.zone)
    if turn is None:
        raise ImpossibleTime(_NEVER)
    return turn


def _days_into_cadence(meaning: Meaning) -> tuple[Meaning, Cadence]:
    """Read "every 2 weeks on Thursday" as one pattern, and take out the skipped days."""
    cadence = meaning.cadence or Cadence()
    if meaning.day and meaning.day.pattern and cadence.unit not in ("day", "year", None):
        joined = cadence.joined(meaning.day.pattern)
        if joined is None:
            raise ImpossibleTime(CANT_KEEP)
        meaning, cadence = replace(meaning, day=None), joined
    if cadence.unit is None or (cadence.unit, cadence.every) == ("day", 1):
        unit: Unit = "month" if cadence.positions else "week" if cadence.weekdays else "day"
        cadence = replace(cadence, unit=unit)
    monthly = cadence.unit in ("month", "year")
    if meaning.skipped:
        weekdays = tuple(day for day in cadence.weekdays or range(7) if day not in meaning.skipped)
        if monthly or not weekdays or (cadence.unit == "week" and not cadence.weekdays):
            raise ImpossibleTime(CANT_KEEP)
        daily = (cadence.unit, cadence.every) == ("day", 1)
        cadence = replace(cadence, weekdays=weekdays, unit="week" if daily else cadence.unit)
    stray = bool(cadence.weekdays and not cadence.positions) if monthly else bool(cadence.positions)
    if stray or meaning.shift:
        raise ImpossibleTime(CANT_KEEP)
    return meaning, cadence


def _start(meaning: Meaning, frame: Frame) -> date:
    today = frame.now.date()
    if meaning.starts:
        return meaning.starts.on(today)
    day = named_day(meaning, frame)
    return day.on(today) if day else today


def _times(meaning: Meaning, cued: range) -> list[timedelta]:
    """Each hour of a list comes after the one before it: "at 9, 1 and 5"."""
    periods = meaning.periods
    if not meaning.clocks:
        return [hours.since_midnight(period.usual) for period in periods]
    if len(periods) > 1 and len(periods) != len(meaning.clocks):
        raise ImpossibleTime(CANT_KEEP)
    times: list[timedelta] = []
    for index, clock in enumerate(meaning.clocks):
        period = periods[index % len(periods)] if periods else None
        if times and period is None:
            times.append(_following(clock, times[-1]))
        else:
            times.append(hours.likeliest(clock, period, cued))
    return times


def _following(clock: Clock, previous: timedelta) -> timedelta:
    return min(hours.readings(clock), key=lambda option: (option - previous) % DAY or DAY)


def _by_days(
    meaning: Meaning, cadence: Cadence, start: date, frame: Frame, cued: range
) -> Recurrence:
    times = _times(meaning, cued)
    _check_frequency(meaning, cadence, len(set(times)))
    weekdays = cadence.weekdays
    if weekdays and any(each >= DAY for each in times):  # "Friday night at 1" is on Saturday
        if cadence.positions or min(times) < DAY:
            raise ImpossibleTime(CANT_KEEP)
        weekdays = tuple(sorted((day + 1) % 7 for day in weekdays))
    if cadence.unit == "year" and meaning.day and _moves_each_year(meaning.day, start):
        raise ImpossibleTime("That day moves from year to year, so tell me each date as it comes.")
    repeat = Recurrence(
        unit=cadence.unit or "day",
        anchor=start,
        times=tuple(hours.as_time(each) for each in times),
        weekdays=weekdays,
        positions=cadence.positions,
    )
    # "Every other Thursday" counts from the coming Thursday, whichever week that is in.
    if cadence.every > 1 and (weekdays or cadence.positions or cadence.unit == "day"):
        first = _first_turn(repeat, frame).date() if times else repeat.first_day_from(start)
        start = first or start
    return repeat.model_copy(update={"every": cadence.every, "anchor": start})


def _moves_each_year(day: Day, first: date) -> bool:
    second = day.on(first + DAY)
    return (second.month, second.day) != (first.month, first.day)


def _check_frequency(meaning: Meaning, cadence: Cadence, times: int) -> None:
    days = len(cadence.positions or cadence.weekdays)
    if meaning.times_each in (0, times, days):
        return
    if cadence.unit == "day":
        raise ImpossibleTime("Tell me each of the times, as in “every day at 8am and 8pm”.")
    raise ImpossibleTime("Tell me which days, as in “every Monday and Thursday”.")


def _by_minutes(
    meaning: Meaning, cadence: Cadence, start: date, frame: Frame, cued: range
) -> Recurrence:
    times = _times(meaning, cued)
    if len(times) > 1 or meaning.times_each:
        raise ImpossibleTime(CANT_KEEP)
    closes = None
    if end := meaning.closes or (meaning.until_clock if times and not meaning.until else None):
        closes = hours.as_time(_following(end, times[0]))
    elif meaning.periods and not meaning.clocks:  # "every hour in the afternoon"
        period = meaning.periods[0]
        times = [min(times[0], timedelta(hours=period.opens)) if period.opens == 12 else times[0]]
        closes = time(min(period.closes, 23))
    if closes is not None:
        first = datetime.combine(start, hours.as_time(times[0]))
    elif start > frame.now.date():
        first = hours.moment(start, times[0] if times else timedelta(hours=9), frame.zone)
    else:
        first = _first_of_many(meaning, cadence, frame, cued)
    return Recurrence(
        unit="minute",
        every=cadence.every,
        anchor=first.date(),
        times=(first.time().replace(microsecond=0, fold=0),),
        weekdays=cadence.weekdays,
        closes=closes,
    )


def _first_of_many(meaning: Meaning, cadence: Cadence, frame: Frame, cued: range) -> datetime:
    named = one_off(meaning, frame, cued)
    if named and named.at:
        return named.at
    if meaning.on_the_hour:
        return Length(seconds=3600).after(frame.now.replace(minute=0, second=0), frame.zone)
    return Length(seconds=60 * cadence.every).after(frame.instant, frame.zone)


def _with_end(repeat: Recurrence, meaning: Meaning, frame: Frame) -> Recurrence:
    first = _first_turn(repeat, frame) if repeat.times else None
    first_day = first.date() if first else repeat.first_day_from(repeat.anchor) or repeat.anchor
    runs_on = repeat.unit == "minute" and repeat.closes is None
    until, last = None, None
    if meaning.until:
        until = meaning.until.on(
            max(first_day, frame.now.date()) if meaning.until.is_weekday else repeat.anchor
        )
    elif meaning.stretch and repeat.unit != "year":
        until = meaning.stretch.last
    elif meaning.lasting and not meaning.lasting.seconds and not runs_on:
        until = meaning.lasting.after_day(first_day) - DAY
    elif meaning.lasting and first and repeat.unit == "minute":
        begun = first if meaning.clocks or meaning.offset or meaning.starts else frame.instant
        last = meaning.lasting.after(begun, frame.zone)
    elif meaning.count:
        last = _last_turn(repeat, meaning.count, frame)
    if meaning.until_clock and repeat.closes is None:
        if first is None or repeat.unit != "minute":
            raise ImpossibleTime(CANT_KEEP)
        begun_at = hours.since_midnight(
            (frame.now if first_day == frame.now.date() else first).time()
        )
        end = _following(meaning.until_clock, begun_at) % DAY
        last = hours.moment(until or first_day + DAY * (end < begun_at), end, frame.zone)
    if last is None:
        return repeat.model_copy(update={"until": until})
    cut_short = repeat.unit == "minute" or len(repeat.times) > 1
    until_time = last.time().replace(microsecond=0, fold=0) if cut_short else None
    return repeat.model_copy(update={"until": last.date(), "until_time": until_time})


def _last_turn(repeat: Recurrence, count: int, frame: Frame) -> datetime:
    if count > MOST_TURNS:
        raise ImpossibleTime(f"I can count up to {MOST_TURNS} turns; give me an end date instead.")
    timed = repeat if repeat.times else repeat.at_times(time(12))
    turn = frame.instant
    for _ in range(count):
        turn = timed.after(turn, frame.zone) or turn
    return turn.astimezone(frame.zone)
