"""Puts a reminder's repeat as iCalendar rules, of the kinds that phones keep."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from tools.when import Recurrence
from tools.when.wallclock import localize

# Every half hour, round the clock.
MOST_TIMES_A_DAY = 48
# Every month has this day.
SHORTEST_MONTH = 28

_DAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_FREQUENCIES = {"day": "DAILY", "week": "WEEKLY", "month": "MONTHLY", "year": "YEARLY"}


def in_parts(repeat: Recurrence) -> list[Recurrence] | None:
    """One repeat for each hour and day of the month, since phones ignore BYHOUR and HOURLY.

    None if it has no fixed hours.
    """
    if repeat.unit == "minute":
        opens = datetime.combine(repeat.anchor, repeat.times[0])
        if repeat.closes is None or repeat.closes < opens.time():
            return None
        window = datetime.combine(repeat.anchor, repeat.closes) - opens
        steps = range(0, window // timedelta(minutes=1) + 1, repeat.every)
        if len(steps) > MOST_TIMES_A_DAY:
            return None
        times = tuple((opens + timedelta(minutes=step)).time() for step in steps)
        daily = {"unit": "day", "every": 1, "closes": None, "times": times}
        repeat = repeat.model_copy(update=daily)
    days: list[tuple[int, ...]] = [(each,) for each in repeat.positions]
    return [
        repeat.model_copy(update={"times": (hour,), "positions": positions})
        for hour in repeat.times
        for positions in days or [()]
    ]


def rule_of(part: Recurrence, zone: ZoneInfo) -> str:
    rule = [f"FREQ={_FREQUENCIES[part.unit]}"]
    rule += [f"INTERVAL={part.every}"] * (part.every > 1)
    rule += [f"BYMONTH={part.anchor.month}"] * (part.unit == "year")
    days = ",".join(_DAYS[day] for day in part.weekdays)
    if part.unit in ("month", "year"):
        rule.append(_day_of_month(next(iter(part.positions), part.anchor.day), days))
    elif days:
        rule.append(f"BYDAY={days};WKST=MO")
    if part.until:
        end = localize(part.until, part.until_time or time(23, 59, 59), zone)
        rule.append(f"UNTIL={end.astimezone(UTC):%Y%m%dT%H%M%SZ}")
    return ";".join(rule)


def _day_of_month(position: int, weekdays: str) -> str:
    if weekdays:
        is_one = "," not in weekdays
        return f"BYDAY={position}{weekdays}" if is_one else f"BYDAY={weekdays};BYSETPOS={position}"
    if position <= SHORTEST_MONTH or position == 31:
        return f"BYMONTHDAY={-1 if position == 31 else position}"
    # A plain "the 30th" would skip February, where Pattern rings on the last day.
    return f"BYMONTHDAY={','.join(map(str, range(SHORTEST_MONTH, position + 1)))};BYSETPOS=-1"
