"""Dates as files hold them. Unlike those in a message, they may be long past."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from dateutil import parser

from tools.when import Frame, ImpossibleTime, Recurrence, on_day, read
from tools.when.wording import WEEKDAY_NAMES

# A date with no year that went by longer ago than this is taken to be the next one.
LATELY = timedelta(days=90)
# Spreadsheets count days from here. These counts are the years 1982 to 2091.
_DAY_ZERO, _SERIALS = date(1899, 12, 30), range(30_000, 70_000)

_NUMERIC = re.compile(
    r"(?:[a-z]{3,9}\.?,? )?(\d\d?) ?([/.-]) ?(\d\d?)(?: ?\2 ?(\d{4}|\d\d)?)?(?![\d./-])(?! ?[ap]m)",
    re.IGNORECASE,
)
_AGO = re.compile(r"yesterday|(\d{1,3}) days? ago", re.IGNORECASE)
_HAS_A_DATE = re.compile(
    r"^\d{4}[/.-]|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", re.IGNORECASE
)
_UNITS = {"DAILY": "days", "WEEKLY": "weeks", "MONTHLY": "months", "YEARLY": "years"}
_RULE = re.compile(
    rf"(?:RRULE:)?FREQ=(?P<unit>{'|'.join(_UNITS)})(?:;INTERVAL=(?P<every>\d{{1,3}}))?"
    r"(?:;BYDAY=(?P<days>[A-Z,]+)|;BYMONTHDAY=(?P<day>\d\d?))?"
)
_YEARS = range(1970, 2200)


class BadDate(Exception):
    """Its text completes "Line 7 has the date “…”, which …"."""


@dataclass(frozen=True)
class Dated:
    day: date | None = None
    at: datetime | None = None
    repeat: Recurrence | None = None


class Dates:
    """Reads one file's dates. Which of day and month comes first is settled by all of them."""

    def __init__(self, frame: Frame, written: Iterable[str], day_first: bool | None) -> None:
        pairs = [(int(n[1]), int(n[3])) for words in written if (n := _NUMERIC.match(words))]
        shown = {first > 12 for first, second in pairs if (first > 12) != (second > 12)}
        self._frame = frame
        self._is_mixed = day_first is None and len(shown) > 1
        self._day_first = shown.pop() if day_first is None and shown else day_first
        self._known: dict[tuple[str, object], Dated] = {}
        # A date that could be either way round, and the day that it was taken for.
        self.guess: tuple[str, date] | None = None

    def read(self, words: str, frame: Frame | None = None) -> Dated:
        frame = frame or self._frame
        if (key := (words, frame)) not in self._known:
            try:
                self._known[key] = self._read(" ".join(words.split()), frame)
            except (ImpossibleTime, ArithmeticError, ValueError):
                raise BadDate("doesn't exist") from None
        return self._known[key]

    def _read(self, words: str, frame: Frame) -> Dated:
        if not words:
            return Dated()
        words = _rule_in_words(_end_of(words))
        if (serial := re.fullmatch(r"(\d{5})(?:[.,]\d+)?", words)) and int(serial[1]) in _SERIALS:
            # Its fraction is the time of day.
            minutes = round(float(words.replace(",", ".")) * 24 * 60)
            return _dated(datetime.combine(_DAY_ZERO, time()) + timedelta(minutes=minutes), frame)
        if ago := _AGO.match(words):
            return Dated(frame.today - timedelta(days=int(ago[1] or 1)))
        if numeric := _NUMERIC.match(words):
            words = self._numeric_day(numeric).isoformat() + words[numeric.end() :].lstrip(",")
        if instant := _absolute(words, frame):
            return _dated(instant, frame)
        # Todoist's "every!" counts from the last time that it was done.
        words = re.sub(r"^(?:every!|ev!?)(?= )", "every", words, flags=re.IGNORECASE)
        words = re.sub(r"\bworkday\b", "weekday", words, flags=re.IGNORECASE)
        if words.isdigit() or not (when := read(words, frame)) or not (when.at or when.day):
            raise BadDate("I can't read; 2027-03-31 is a form that I can")
        return Dated(frame.day_of(when.at) if when.at else when.day, when.at, when.repeat)

    def _numeric_day(self, numeric: re.Match[str]) -> date:
        first, second, year = int(numeric[1]), int(numeric[3]), numeric[4]
        is_open = first != second and max(first, second) <= 12
        if is_open and self._is_mixed:
            raise BadDate("could be either way round in this file; say which with --dates")
        day_first = self._day_first if is_open else first > 12
        # Nobody writes the month first with dots.
        is_guess = day_first is None and numeric[2] != "."
        if self._frame.day_first if is_guess else day_first is not False:
            first, second = second, first
        if year:
            day = date(int(year) + 2000 * (len(year) == 2), first, second)
        else:
            day = _nearest(first, second, self._frame.today)
        if is_guess and not self.guess:
            self.guess = numeric[0], day
        return day


def _end_of(span: str) -> str:
    """Notion's span. Where only a time follows the arrow, its start is what counts."""
    start, _, end = span.partition(" → ")
    return end if re.search(r"\d{4}", end) else start


def _rule_in_words(rule: str) -> str:
    """The plain kinds of iCalendar rule, which TickTick writes. Other words stay as they are."""
    if not (found := _RULE.fullmatch(re.sub(r";WKST=\w\w", "", rule))):
        if "FREQ=" in rule:
            raise BadDate("I can't read; “every monday” is a form that I can")
        return rule
    every = f"every {found['every'] or 1} {_UNITS[found['unit']]}"
    if found["days"]:
        days = [name for name in WEEKDAY_NAMES if name[:2].upper() in found["days"].split(",")]
        return f"{every} on {' and '.join(days)}"
    return f"{every} on the {found['day']}th" if found["day"] else every


def _absolute(words: str, frame: Frame) -> datetime | None:
    """A date that has its month and its day, with any time."""
    with suppress(ValueError):
        return datetime.fromisoformat(words)
    if not _HAS_A_DATE.search(words):
        return None
    # Whatever the words leave out differs between two defaults. Both are leap years.
    defaults = (datetime.combine(day, time()) for day in (date(2000, 1, 1), date(2004, 3, 3)))
    try:
        one, other = (
            parser.parse(words, default=default, tzinfos=_only_utc) for default in defaults
        )
    except parser.ParserError:
        return None
    if (one.month, one.day) != (other.month, other.day):
        return None
    if one.year == other.year:
        return one
    return datetime.combine(_nearest(one.month, one.day, frame.today), one.timetz())


def _only_utc(name: str | None, offset: int | None) -> int | None:
    """An abbreviation such as CST names several zones, so the person's own stands."""
    return offset


def _nearest(month: int, day: int, today: date) -> date:
    for year in range(today.year - 1, today.year + 5):
        with suppress(ValueError):
            if (found := date(year, month, day)) >= today - LATELY:
                return found
    raise ValueError


def _dated(instant: datetime, frame: Frame) -> Dated:
    if instant.year not in _YEARS:
        raise BadDate("is too far from today")
    # Programs write a day that has no time as its first minute, or its last.
    if instant.time().replace(second=0, microsecond=0) in (time(), time(23, 59)):
        return Dated(instant.date())
    if instant.tzinfo is None:
        instant = on_day(instant.date(), instant.time(), replace(frame, day_starts=time()))
    local = instant.astimezone(frame.zone)
    return Dated(local.date(), None if local.time() == time() else local)
