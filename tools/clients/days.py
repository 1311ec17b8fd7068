"""Reads the past days that hours and invoices are dated by: "tue", "3/2", "Q1", "1 to 15 March"."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from tools.builtin.periods import find_period
from tools.context import Context
from tools.operation import Refusal
from tools.reply import quote
from tools.when import Frame, ImpossibleTime, day_name, read
from tools.when.wording import MONTH_NAMES, WEEKDAY_NAMES

# "From 1 January 2027 to 31 March 2027".
MAX_WORDS = 8

_LEAD = re.compile(r"^(?:(?:for|in|on|from|during|dated|between|earlier|back) )+| so far$")
_WEEKDAYS = {name[:n].lower(): name.lower() for name in WEEKDAY_NAMES for n in (3, 4, 5, 9)}
_WEEKDAYS["weds"] = "wednesday"
_PART_OF_DAY = re.compile(r"(?<=day) (?:morning|afternoon|evening|night)$")
_QUARTER = re.compile(r"(?P<which>this|last) quarter|q(?P<nth>[1-4])(?: (?P<year>20\d\d))?")
_FIGURES = re.compile(r"(\d\d?)/(\d\d?)(?:/(?:20)?(\d\d))?|(\d\d?)\.(\d\d?)\.(?:20)?(\d\d)")


@dataclass(frozen=True)
class Days:
    """Both ends are included."""

    first: date
    last: date

    def words(self, frame: Frame) -> str:
        ends = dict.fromkeys([self.first, self.last])
        return " to ".join(day_name(day, frame) for day in ends)


def span(text: str, frame: Frame) -> Days | None:
    """The days that a text names, if it is nothing else."""
    text = _LEAD.sub("", " ".join(text.lower().strip(" ,.!?").split()))
    if not text or len(text.split()) > MAX_WORDS:
        return None
    ends = re.split(r" (?:to|until|till|through|and|[-–]) |\.\.", text)
    if len(ends) == 1:
        return _one(text, frame)
    last = _one(ends[1], frame) if len(ends) == 2 else None
    if last and (number := re.fullmatch(r"(\d\d?)(?:st|nd|rd|th)?", ends[0])):
        ends[0] = f"{last.last:%Y-%m}-{int(number[1]):02}"
    first = _one(ends[0], frame)
    if not first or not last:
        return None
    # In March, "January to June" ends this year and not last.
    end = last.last + relativedelta(years=(last.last < first.first) and ends[1].isalpha())
    return Days(first.first, end) if first.first <= end else None


def take(text: str, frame: Frame) -> tuple[str, str]:
    """The longest run of words at either end that names days, or "", and the other words."""
    said = text.split()
    for size in range(min(len(said), MAX_WORDS), 0, -1):
        for part, rest in ((said[-size:], said[:-size]), (said[:size], said[size:])):
            # A bare number is more likely an amount than a year.
            if not re.fullmatch(r"(?:for )?\d+\W*", " ".join(part)) and span(" ".join(part), frame):
                return " ".join(part).strip(" ,"), " ".join(rest)
    return "", text


def period(ctx: Context, text: str) -> Days:
    if days := span(text, ctx.frame):
        return days
    raise Refusal(f"I can't read {quote(text)} as a period. Try “last week”, “March” or “Q1”.")


def past_day(ctx: Context, text: str) -> date:
    """Today, if there are no words."""
    today = ctx.frame.today
    days = span(text, ctx.frame) if text else Days(today, today)
    if days is None or days.first != days.last or days.first > ctx.frame.now.date():
        raise Refusal(
            f"I need one day that has come, such as “yesterday” or “3 March”, and {quote(text)} "
            "isn't one, so nothing has changed."
        )
    return days.first


def rough_day(ctx: Context, text: str) -> date:
    """As `past_day`, and "3 weeks ago" or "last month" is that far back to the day."""
    today, days = ctx.frame.today, span(text, ctx.frame)
    if days is None or days.first == days.last or days.first > today:
        return past_day(ctx, text)
    length = (days.last - days.first).days + 1
    if length == 7:
        return days.first + timedelta(days=today.weekday())
    is_counted_back = re.search(r"ago|back|last month", text, re.IGNORECASE) and length <= 31
    return min(today, days.first + relativedelta(day=today.day) if is_counted_back else days.last)


def nearest(text: str, frame: Frame) -> date | None:
    """When "April" or "Monday" begins: the last one or the next, whichever is nearer."""
    past = span(text, frame)
    month_ahead = frame.today + relativedelta(months=1, day=1)
    ahead = coming_day(f"1 {text}" if text.title() in MONTH_NAMES else text, frame)
    readings = [
        month_ahead if text.lower() == "next month" else ahead,
        past.first if past else None,
    ]
    return min(filter(None, readings), key=lambda day: abs(day - frame.today), default=None)


def coming_day(text: str, frame: Frame) -> date | None:
    try:
        when = read(text, frame)
    except ImpossibleTime:
        return None
    if when and when.at:
        return when.at.astimezone(frame.zone).date()
    return when.day if when else None


def _one(text: str, frame: Frame) -> Days | None:
    today = frame.today
    text = _PART_OF_DAY.sub("", " ".join(_WEEKDAYS.get(word, word) for word in text.split()))
    # "Tue 2 Mar" is how Pattern itself writes a day.
    text = re.sub(rf"^(?:{'|'.join(WEEKDAY_NAMES).lower()}),? (?=(?:the )?\d)", "", text)
    if text in ("tonight", "earlier", "just now", WEEKDAY_NAMES[today.weekday()].lower()):
        return Days(today, today)
    if text.removeprefix("the ") == "day before yesterday":
        text = "2 days ago"
    if quarter := _QUARTER.fullmatch(text):
        nth = int(quarter["nth"] or (today.month + 2) // 3)
        first = date(int(quarter["year"] or today.year), 3 * nth - 2, 1)
        first -= relativedelta(months=3 * (quarter["which"] == "last"))
        first -= relativedelta(years=first > today and not quarter["year"])
        return Days(first, first + relativedelta(months=3, days=-1))
    if figures := _FIGURES.fullmatch(text):
        one, other, *year = map(int, filter(None, figures.groups()))
        day, month = (one, other) if one > 12 or (frame.day_first and other <= 12) else (other, one)
        this_year = today.year - ((month, day) > (today.month, today.day))
        text = f"{2000 + year[0] if year else this_year}-{month:02}-{day:02}"
    found = find_period(text if text.startswith("since ") else f"in {text}", frame)
    if found is None or found.rest.strip():
        return None
    return Days(found.since.date(), found.until.date() - timedelta(days=1))
