"""Times, days and lengths, in the words that are read back to the person."""

from datetime import date, datetime, time, timedelta

from tools.reply import count
from tools.told import Form, Told
from tools.when.frame import Frame
from tools.when.wallclock import elapsed

# Spelled out because strftime follows the machine's locale, and Pattern speaks English.
WEEKDAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
WEEKDAYS = tuple(name.lower() for name in WEEKDAY_NAMES)
MONTH_NAMES = (
    *("", "January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)

MINUTE, HOUR, DAY = 60, 3600, 86400

# Minutes matter while there is still time to act on them; further off they are clutter.
MINUTES_MATTER_FOR = 6 * HOUR


def stamp(at: datetime, frame: Frame) -> str:
    """As in "Tue 2 Mar, 3:00 pm, in 6 hours"."""
    local = at.astimezone(frame.zone)
    words = f"{day_name(local.date(), frame)}, {time_of_day(local.time())}, {_distance(at, frame)}"
    return _told(words, "stamp", at, frame)


def clock(at: datetime, frame: Frame) -> str:
    return _told(time_of_day(at.astimezone(frame.zone).time()), "clock", at, frame)


def own_clock(frame: Frame) -> str:
    """The time now, never shown live: it is said so that a wrong zone gets noticed."""
    return time_of_day(frame.now.time())


def _told(words: str, form: Form, at: datetime, frame: Frame) -> str:
    frame.told.append((frame.zone, Told(words, form, int(at.timestamp()))))
    return words


def time_of_day(value: time) -> str:
    return f"{value.hour % 12 or 12}:{value.minute:02} {'am' if value.hour < 12 else 'pm'}"


def day_name(day: date, frame: Frame) -> str:
    year = "" if day.year == frame.now.year else f" {day.year}"
    return f"{WEEKDAY_NAMES[day.weekday()][:3]} {day_and_month(day)}{year}"


def day_and_month(day: date) -> str:
    return f"{day.day} {MONTH_NAMES[day.month][:3]}"


def distance(at: datetime, frame: Frame) -> str:
    """As in "in 1 hour 20 minutes" or "2 days ago": the further off, the rounder."""
    return _told(_distance(at, frame), "distance", at, frame)


def _distance(at: datetime, frame: Frame) -> str:
    seconds = round(elapsed(frame.instant, at).total_seconds())
    if not seconds:
        return "now"
    size = abs(seconds)
    if size < MINUTE:
        amount = count(size, "second")
    elif size < MINUTES_MATTER_FOR:
        amount = length(timedelta(minutes=round(size / MINUTE)))
    elif size < 1.5 * DAY:
        amount = count(round(size / HOUR), "hour")
    else:
        # Dates, not 24-hour blocks: from Monday night, Thursday morning is three days off.
        amount = _days(abs((at.astimezone(frame.zone).date() - frame.now.date()).days))
    return f"in {amount}" if seconds > 0 else f"{amount} ago"


def _days(days: int) -> str:
    if days < 21:
        return count(days, "day")
    if days < 63:
        return count(round(days / 7), "week")
    if days < 700:
        return count(round(days / 30.44), "month")
    return count(round(days / 365.25), "year")


def length(span: timedelta) -> str:
    """As in "1 hour 30 minutes", to the second."""
    left = abs(round(span.total_seconds()))
    parts = []
    for unit, size in (("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("second", 1)):
        whole, left = divmod(left, size)
        if whole:
            parts.append(count(whole, unit))
    return " ".join(parts) or "0 seconds"


def ordinal(number: int) -> str:
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if number % 100 in (11, 12, 13) else suffix}"
