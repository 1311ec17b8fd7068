"""Tie a meaning to a moment, from where and when it was said."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta

from tools.when import hours
from tools.when.errors import ImpossibleTime
from tools.when.frame import Frame
from tools.when.meaning import Clock, Day, Meaning, Period, TimedLead, When
from tools.when.periods import MORNING
from tools.when.wallclock import DAY, Length, elapsed, is_after, monday_of, on_day
from tools.when.wording import MONTH_NAMES, ordinal

# Said on a Monday, "Monday" is today only until the day is under way.
DAY_UNDER_WAY = time(9)

# "Tonight", said after its usual hour, is the next half hour that is at least this far off.
LATER = timedelta(minutes=30)


def one_off(meaning: Meaning, frame: Frame, cued: range) -> When | None:
    offset = meaning.offset
    if offset and not (meaning.clocks or meaning.periods or meaning.day):
        at = offset.after(frame.instant, frame.zone)
        return When(at=at, offset=elapsed(frame.instant, at) if offset.months else offset.roughly)
    day = named_day(meaning, frame)
    shift = meaning.shift or Length()
    if meaning.clocks or meaning.periods:
        if day and not shift.seconds:
            day, shift = _shifted(day, shift) if meaning.shift else day, Length()
        return When(at=shift.after(_moment(meaning, day, frame, cued), frame.zone))
    if day is None or shift.seconds:
        return None
    floor = frame.now.date()
    if day.is_weekday and not meaning.shift and frame.now.time() >= DAY_UNDER_WAY:
        floor += DAY
    return When(day=shift.after_day(day.on(floor)) + meaning.side * DAY)


def _shifted(day: Day, shift: Length) -> Day:
    return Day(lambda floor: shift.after_day(day.on(floor)), is_fixed=day.is_fixed)


def named_day(meaning: Meaning, frame: Frame) -> Day | None:
    """The one day that a day, a stretch and an offset name between them."""
    day, stretch, offset = meaning.day or meaning.starts, meaning.stretch, meaning.offset
    if offset and not offset.seconds:
        target = offset.after_day(frame.today)
        in_weeks = not offset.months and offset.days % 7 == 0
        return Day.fixed(day.on(monday_of(target) if in_weeks else target) if day else target)
    if stretch is None:
        return day
    found = day.on(stretch.first) if day else stretch.first
    if found <= stretch.last:
        return Day.fixed(found)
    if day and day.pattern and stretch.first.month == stretch.last.month:
        month = f"{MONTH_NAMES[stretch.first.month]} {stretch.first.year}"
        raise ImpossibleTime(f"{month} has no {ordinal(found.day)}.")
    raise ImpossibleTime("Those words name two different days.")


def _moment(meaning: Meaning, day: Day | None, frame: Frame, cued: range) -> datetime:
    period = meaning.periods[0] if meaning.periods else None
    if not meaning.clocks:
        return _in_period(meaning.periods[0], day, frame)
    clock = meaning.clocks[0]
    if day is None:
        return _next_occurrence(meaning, period, frame, cued)
    zone = meaning.zone or frame.zone
    into_day = hours.likeliest(clock, period, cued)
    if day.is_today:
        return _today(day, [into_day, *hours.readings(clock, period)], meaning, frame)
    # A night that has run past midnight still belongs to the day before.
    floor = frame.today if into_day >= DAY else frame.now.date()
    at = hours.moment(day.on(floor), into_day, zone)
    if not day.is_fixed and not is_after(at, frame.instant):
        return hours.moment(day.on(floor + DAY), into_day, zone)
    if _is_this_very_night(at, frame) and day.is_fixed and into_day < DAY:
        return hours.moment(at.date() + DAY, into_day, zone)  # "tomorrow at 2am", said at 1:30
    return at


def _is_this_very_night(at: datetime, frame: Frame) -> bool:
    return frame.today < frame.now.date() == at.date() and frame.day_of(at) == frame.today


def _today(day: Day, options: list[timedelta], meaning: Meaning, frame: Frame) -> datetime:
    """The reading that is still ahead in the person's day; failing that, the one just gone."""
    zone = meaning.zone or frame.zone
    today = day.on(frame.today)
    moments = [hours.moment(today, option, zone) for option in options]
    if options[0] < hours.since_midnight(frame.day_starts) and not meaning.periods:
        moments.append(hours.moment(today + DAY, options[0], zone))
    if today < frame.now.date():
        moments.append(hours.moment(frame.now.date(), options[0], zone))
    ahead = [at for at in moments if is_after(at, frame.instant)]
    return ahead[0] if ahead else max(moments)


def _next_occurrence(
    meaning: Meaning, period: Period | None, frame: Frame, cued: range
) -> datetime:
    clock: Clock = meaning.clocks[0]
    zone = meaning.zone or frame.zone
    today = frame.instant.astimezone(zone).date()
    moments = [
        hours.moment(today + days * DAY, option % DAY, zone)
        for days in range(3)
        for option in hours.readings(clock, period)
    ]
    # When the clocks go back, the hour that has just gone comes round again.
    moments += [at.replace(fold=1) for at in moments if at.replace(fold=1).dst() != at.dst()]
    ahead = sorted((at for at in moments if is_after(at, frame.instant)), key=datetime.timestamp)
    if clock.settled or period or elapsed(frame.instant, ahead[0]) <= hours.SOON:
        return ahead[0]
    fitting = [at for at in ahead if at.hour in cued or at.hour + 24 in cued]
    return (fitting or [at for at in ahead if at.hour >= hours.SMALL_HOURS_END])[0]


def _in_period(period: Period, day: Day | None, frame: Frame) -> datetime:
    usual = hours.since_midnight(period.usual)
    today: date = frame.now.date()
    at = hours.moment(
        max(day.on(today), today) if day and day.is_today else today, usual, frame.zone
    )
    if day and not day.is_today:
        at = hours.moment(day.on(today), usual, frame.zone)
        if day.is_fixed or is_after(at, frame.instant):
            return at
        if not _is_going_on(period, frame) or period.opens < 12:
            return hours.moment(day.on(today + DAY), usual, frame.zone)
    if is_after(at, frame.instant):
        return at
    # With no day named, "in the morning" is the next one even while this one lasts.
    if _is_going_on(period, frame) and (day or period.usual.hour >= 12):
        later = Length(seconds=LATER.seconds).after(frame.instant, frame.zone)
        later = later.replace(second=0, microsecond=0)
        return Length(seconds=-later.minute % 30 * 60).after(later, frame.zone)
    return at if day else hours.moment(today + DAY, usual, frame.zone)


def _is_going_on(period: Period, frame: Frame) -> bool:
    return frame.now.hour < period.closes


def with_leads(when: When, meaning: Meaning, frame: Frame) -> When:
    leads = sorted({_gap(lead, when, frame) for lead in meaning.leads}, reverse=True)
    return replace(when, leads=tuple(leads))


def _gap(lead: Length, when: When, frame: Frame) -> timedelta:
    """An event with no hour is taken to be in the morning."""
    event = on_day(when.day, MORNING.usual, frame) if when.day else when.at
    if not isinstance(lead, TimedLead) or event is None:
        return lead.roughly
    if lead.clock:
        into_day = hours.readings(lead.clock, lead.period)[0]
    else:
        into_day = hours.since_midnight((lead.period or MORNING).usual)
    day = event.astimezone(frame.zone).date() - lead.days * DAY
    gap = elapsed(hours.moment(day, into_day, frame.zone), event)
    return gap if gap > timedelta(0) else lead.roughly
