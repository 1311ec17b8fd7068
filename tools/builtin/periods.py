"""Reads the stretch of the past that a question names: "in March", "last week", "8 May 2023".

`tools.when` looks ahead, and to a moment. A memory lies behind, and is vaguer.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from dateutil.relativedelta import relativedelta

from tools.when import Frame
from tools.when.wording import MONTH_NAMES, WEEKDAYS

Days = tuple[date, date]

_MONTHS = [name[:3].lower() for name in MONTH_NAMES[1:]]
_AMOUNTS = {"a": 1, "one": 1, "two": 2, "a couple of": 2, "three": 3, "a few": 3, "four": 4}
_AMOUNTS |= {"five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10}

_MONTH = rf"(?P<month>{'|'.join([*MONTH_NAMES[1:], *_MONTHS, 'sept'])})\b\.?"
_DAY = r"(?P<day>[0-3]?[0-9])(?:st|nd|rd|th)?\b"
_YEAR = r"(?P<year>(?:19|20)[0-9][0-9])\b"
_AMOUNT = rf"(?P<amount>[0-9]{{1,3}}|{'|'.join(_AMOUNTS)})"
_UNIT = r"(?P<unit>day|week|month|year)"
_LEAD = r"\b(?:(?P<lead>back in|in|on|during|from|since|around|of) )?"


@dataclass(frozen=True)
class Period:
    since: datetime
    until: datetime
    # As it was said, and the text without it.
    words: str
    rest: str

    def holds(self, instant: datetime) -> bool:
        return self.since <= instant < self.until


def find_period(text: str, frame: Frame) -> Period | None:
    text = " ".join(text.split())
    for pattern, read in _READERS:
        for found in pattern.finditer(text):
            parts = {k: v.lower() for k, v in found.groupdict().items() if v}
            try:
                days = read(parts, frame.today)
            except ValueError:
                continue
            if days:
                first, after = days
                if parts.get("lead") == "since":
                    after = frame.today + timedelta(days=1)
                since, until = (
                    datetime.combine(day, frame.day_starts, frame.zone) for day in (first, after)
                )
                return Period(since, until, found[0], text[: found.start()] + text[found.end() :])
    return None


def _on_the_calendar(parts: dict[str, str], today: date) -> Days | None:
    # "May" and "march" are verbs too, and "Jan" and "April" are people.
    if not {"lead", "day", "year", "which"} & parts.keys():
        return None
    name = parts["month"][:3]
    month = int(name) if name.isdigit() else _MONTHS.index(name) + 1
    first = date(int(parts.get("year", today.year)), month, int(parts.get("day", 1)))
    is_running = parts.get("which") == "last" and month == today.month
    if "year" not in parts and (first > today or is_running or "ago" in parts):
        first -= relativedelta(years=1)
    return first, first + (relativedelta(days=1) if "day" in parts else relativedelta(months=1))


def _day_of_a_month(parts: dict[str, str], today: date) -> Days | None:
    """The last such day that has come."""
    day = int(parts["day"])
    months = (today + relativedelta(months=-back, day=day) for back in range(3))
    last = next((each for each in months if each.day == day and each <= today), None)
    return _around(last, "day") if last and "lead" in parts else None


def _year(parts: dict[str, str], today: date) -> Days | None:
    year = int(parts["year"])
    return (date(year, 1, 1), date(year + 1, 1, 1)) if "lead" in parts else None


def _around(day: date, unit: str) -> Days:
    """The calendar day, week, month or year that holds a day."""
    first = {
        "day": day,
        "week": day - timedelta(days=day.weekday()),
        "month": day.replace(day=1),
        "year": day.replace(month=1, day=1),
    }[unit]
    return first, first + _span(1, unit)


def _span(amount: int, unit: str) -> relativedelta:
    if unit in ("day", "week"):
        return relativedelta(days=amount * (7 if unit == "week" else 1))
    return relativedelta(months=amount * (12 if unit == "year" else 1))


def _amount(parts: dict[str, str]) -> int:
    said = parts.get("amount", "1")
    return _AMOUNTS.get(said) or int(said)


def _ago(parts: dict[str, str], today: date) -> Days:
    return _around(today - _span(_amount(parts), parts["unit"]), parts["unit"])


def _lately(parts: dict[str, str], today: date) -> Days:
    return today - _span(_amount(parts), parts["unit"]), today + timedelta(days=1)


def _this_or_last(parts: dict[str, str], today: date) -> Days:
    return _around(today - _span(parts["which"] == "last", parts["unit"]), parts["unit"])


def _near_day(parts: dict[str, str], today: date) -> Days:
    return _around(today - timedelta(days="before" in parts), "day")


def _weekday(parts: dict[str, str], today: date) -> Days | None:
    if not {"lead", "which"} & parts.keys():
        return None
    back = (today.weekday() - WEEKDAYS.index(parts["weekday"])) % 7 or 7
    return _around(today - timedelta(days=back), "day")


def _weekend(parts: dict[str, str], today: date) -> Days:
    saturday = today - timedelta(days=(today.weekday() - 5) % 7)
    if parts.get("which") == "last" and today.weekday() >= 5:
        saturday -= timedelta(days=7)
    return saturday, saturday + timedelta(days=2)


_READERS: list[tuple[re.Pattern[str], Callable[[dict[str, str], date], Days | None]]] = [
    (re.compile(_LEAD + pattern, re.IGNORECASE | re.ASCII), read)
    for pattern, read in (
        (rf"{_YEAR}-(?P<month>[01][0-9])(?:-(?P<day>[0-3][0-9]))?\b", _on_the_calendar),
        (rf"(?:the )?{_DAY} (?:of )?{_MONTH}(?:,? ?{_YEAR})?", _on_the_calendar),
        (rf"{_MONTH} (?:the )?{_DAY}(?:,? ?{_YEAR})?", _on_the_calendar),
        (
            rf"(?:(?P<which>last|this|early|late|mid)[ -])?{_MONTH}"
            rf"(?:,? (?:of )?{_YEAR}| (?P<ago>last year))?",
            _on_the_calendar,
        ),
        # Not "on the 2nd floor".
        (r"the (?P<day>[0-3]?[0-9])(?:st|nd|rd|th)(?=\W*$| about\b)", _day_of_a_month),
        (_YEAR, _year),
        (rf"{_AMOUNT} {_UNIT}s? (?:ago|back)\b", _ago),
        (rf"(?:over )?the (?:last|past) (?:{_AMOUNT} )?{_UNIT}s?\b", _lately),
        (r"(?:(?P<which>last)|this|at the|over the) weekend\b", _weekend),
        (rf"(?P<which>last|this) {_UNIT}\b", _this_or_last),
        (r"(?P<before>yesterday|last night)\b", _near_day),
        (r"(?:today|this (?:morning|afternoon|evening))\b", _near_day),
        (rf"(?:(?P<which>last) )?(?P<weekday>{'|'.join(WEEKDAYS)})\b", _weekday),
    )
]
