"""Rules for days named by the calendar: "3 March", "22/04", "the 15th", "Easter"."""

from dataclasses import replace
from datetime import date

from tools.when import clocks
from tools.when.cursor import Cursor
from tools.when.errors import ImpossibleTime
from tools.when.frame import Frame
from tools.when.holidays import holiday
from tools.when.meaning import Cadence, Day, Meaning
from tools.when.wallclock import add_months, month_end
from tools.when.wording import MONTH_NAMES, WEEKDAY_NAMES, ordinal
from tools.when.words import ARRIVALS, DETERMINERS, MEASURES, MONTHS, WEEKDAYS, words
from tools.when.years import SEPARATORS, YEARS, trailing_year, year_in_figures

# A weekday and a day of the month meet at least this often; the 31st is the slowest.
MONTHS_TO_MEET = 21

_DATE_INTROS = words("on by before after until from starting")
_RANKED = words("floor time try attempt day page row line hole go one anniversary birthday")


def calendar_day(month: int, number: int, year: int | None = None) -> Day:
    def on(floor: date) -> date:
        if not 1 <= month <= 12:
            raise ImpossibleTime(f"There is no {ordinal(month)} month.")
        # Leap days can be eight years apart.
        years = range(floor.year, floor.year + 9) if year is None else (year,)
        if not date.min.year <= years[-1] <= date.max.year:
            raise OverflowError("year out of range")
        months = [month_end(date(each, month, 1)) for each in years]
        for last in months:
            if 1 <= number <= last.day and (year or last.replace(day=number) >= floor):
                return last.replace(day=number)
        named = MONTH_NAMES[month] if year is None else f"{MONTH_NAMES[month]} {year}"
        raise ImpossibleTime(f"{named} has no {ordinal(number)}.")

    return Day(on, is_fixed=year is not None)


def day_of_month(number: int, weekday: int | None = None) -> Day:
    def on(floor: date) -> date:
        for months in range(MONTHS_TO_MEET):
            last = month_end(add_months(floor, months))
            if 1 <= number <= last.day:
                day = last.replace(day=number)
                if day >= floor and weekday in (None, day.weekday()):
                    return day
        raise ImpossibleTime(f"No month has a {ordinal(number)}.")

    repeats = weekday is None and 1 <= number <= 31
    return Day(on, pattern=Cadence(positions=(number,)) if repeats else None)


def _day_number(cursor: Cursor) -> int | None:
    token = cursor.advance()
    number = token.ordinal if token.number is None else token.number
    if number is None or token.digits > 2:
        return None
    if token.number is not None:
        cursor.take("th", "nd", "rd")
        clock_follows = cursor.word in ("am", "pm", "oclock") or (
            cursor.word == ":" and cursor.peek(1).glued
        )
        if clock_follows or (cursor.word in MEASURES and cursor.peek(1).word != "of"):
            return None
    return number


def _is_a_verb(month: str, cursor: Cursor) -> bool:
    """As in "these 2 may help" or "march 3 miles"."""
    sure = cursor.at_pause_or_number or cursor.intro in _DATE_INTROS
    sure = sure or cursor.word == "of" or (cursor.expected and cursor.intro != "at")
    return month in ("may", "march", "mar") and not sure


def _month_then_day(cursor: Cursor, frame: Frame) -> Day | None:
    name = cursor.word
    month = cursor.lookup(MONTHS)
    if month is None:
        return None
    cursor.take(*SEPARATORS, ",")
    cursor.take("the")
    number = _day_number(cursor)
    if number is None or _is_a_verb(name, cursor):
        return None
    if number > 31 and not (cursor.at_pause and (cursor.intro or cursor.expected)):
        return None
    return calendar_day(month, number, cursor.attempt(trailing_year))


def _day_then_month(cursor: Cursor, frame: Frame) -> Day | None:
    cursor.take("the")
    counted = cursor.peek().ordinal is None
    number = _day_number(cursor)
    if number is None:
        return None
    cursor.take("day")
    linked = cursor.take("of", *SEPARATORS, *([] if counted else ["in"]))
    name = cursor.word
    month = cursor.lookup(MONTHS)
    if month is None or (counted and not linked and _is_a_verb(name, cursor)):
        return None
    return calendar_day(month, number, cursor.attempt(trailing_year))


def _year_first(cursor: Cursor, frame: Frame) -> Day | None:
    """As in "2027-03-02", "2027 Mar 2", "20270302"."""
    token = cursor.advance()
    if token.number is None:
        return None
    if token.digits == 8:
        in_year, (month, number) = token.number // 10000, divmod(token.number % 10000, 100)
        plausible = in_year in YEARS and 1 <= month <= 12 and 1 <= number <= 31
        return calendar_day(month, number, in_year) if plausible else None
    if token.digits != 4:
        return None
    mark = cursor.take(*SEPARATORS, ",")
    if named := cursor.lookup(MONTHS):
        cursor.take(*SEPARATORS)
        day = _day_number(cursor)
        return calendar_day(named, day, token.number) if day and token.number in YEARS else None
    first = cursor.number(0, 99)
    if first is None or cursor.take(*SEPARATORS, ",") != mark:
        return None
    second = cursor.number(0, 99)
    if second is None or (token.number not in YEARS and not cursor.intro and not cursor.expected):
        return None
    if first > 12 >= second:
        first, second = second, first
    return calendar_day(first, second, token.number) if mark or first <= 12 else None


def _in_figures(cursor: Cursor, frame: Frame) -> Day | None:
    """As in "22/04", "3-7-27", "on 4.22"."""
    after_weekday = cursor.peek(-1).word in WEEKDAYS or cursor.peek(-2).word in WEEKDAYS
    one, spaced = cursor.advance(), not cursor.peek().glued
    mark = cursor.take(*SEPARATORS)
    two = cursor.advance()
    if one.number is None or two.number is None or not (0 < one.digits <= 2 >= two.digits > 0):
        return None
    in_year = cursor.attempt(year_in_figures, mark)
    if in_year is None and (not mark or spaced or not two.glued or cursor.word in MEASURES):
        return None
    day_first = one.number > 12 or (frame.day_first and two.number <= 12)
    number, month = (one.number, two.number) if day_first else (two.number, one.number)
    announced = cursor.intro in _DATE_INTROS or cursor.lenient
    possible = 1 <= month <= 12 and 1 <= number <= 31
    if in_year is not None:
        long_year = cursor.peek(-1).digits == 4
        sure = (possible and (long_year or mark != "." or one.digits + two.digits == 4)) or (
            bool(mark) and (announced or long_year)
        )
    elif mark == "/":
        saying = (one.number, two.number) == (24, 7) or one.number < two.number <= 4
        clear = cursor.at_pause or cursor.expected or bool(cursor.peek().digits)
        sure = (announced and clear) or (possible and clear and (after_weekday or not saying))
    else:  # "7.30" and "3-4" are times, unless they are plainly offered as dates
        offered = cursor.intro == "on" or (after_weekday and mark == "." and two.digits == 1)
        sure = possible and offered and cursor.at_pause
    return calendar_day(month, number, in_year) if sure else None


def _in_any_order(cursor: Cursor, frame: Frame) -> Day | None:
    """As in "Sep-2027-23": a month's name and four figures leave no doubt about the rest."""
    parts = [cursor.advance()]
    while len(parts) < 3 and cursor.take_glued(*SEPARATORS):
        parts.append(cursor.advance())
    month = next((MONTHS[part.word] for part in parts if part.word in MONTHS), None)
    in_year = next((part.number for part in parts if part.digits == 4), None)
    number = next((part.number or part.ordinal for part in parts if part.digits in (1, 2)), None)
    return calendar_day(month, number, in_year) if month and number and in_year else None


_FULL_DATES = (_month_then_day, _day_then_month, _year_first, _in_figures, _in_any_order)


def full_date(cursor: Cursor, frame: Frame) -> Meaning | None:
    which = cursor.take("next", "this", "last")
    day = cursor.best(_FULL_DATES, frame)
    if day is None:
        return None
    if cursor.peek(1).digits:
        cursor.take_glued("t")
    if which == "last":
        return Meaning(day=day.counted_from(add_months(frame.today, -12)))
    if which == "next":
        return Meaning(day=day.counted_from(date(frame.today.year + 1, 1, 1)))
    weekday = cursor.attempt(_trailing_weekday)
    return Meaning(day=day if weekday is None else _checked(day, weekday))


def _trailing_weekday(cursor: Cursor) -> int | None:
    mark = cursor.take(",", "(")
    weekday = cursor.lookup(WEEKDAYS)
    closed = cursor.take(")") if mark == "(" else cursor.at_pause_or_number
    return weekday if closed else None


def _checked(day: Day, weekday: int) -> Day:
    """When the weekday and the date disagree, there is no telling which was meant."""

    def on(floor: date) -> date:
        found = day.on(floor)
        if found.weekday() != weekday:
            raise ImpossibleTime(
                f"{found.day} {MONTH_NAMES[found.month]} {found.year} is a "
                f"{WEEKDAY_NAMES[found.weekday()]}, not a {WEEKDAY_NAMES[weekday]}."
            )
        return found

    return replace(day, on=on)


def _year_after_the_hour(cursor: Cursor) -> Meaning | None:
    """As in "May 2 16:20:00 2027", the way that logs write it."""
    month = cursor.lookup(MONTHS)
    number = cursor.number(1, 31) if month else None
    found = clocks.clock(cursor) if number else None
    if not (month and number and found and found[1]) or (cursor.peek().number or 0) not in YEARS:
        return None
    return Meaning(day=calendar_day(month, number, cursor.number()), clocks=(found[0],))


def weekday_and_date(cursor: Cursor, frame: Frame) -> Meaning | None:
    """As in "Tue 2 March", "Friday the 13th", "Friday 31"."""
    cursor.take("this", "next", "coming")
    weekday = cursor.lookup(WEEKDAYS)
    if weekday is None:
        return None
    cursor.take(".")
    cursor.take(",", "-")
    if stamped := cursor.attempt(_year_after_the_hour):
        return replace(stamped, day=stamped.day and _checked(stamped.day, weekday))
    if day := cursor.best(_FULL_DATES, frame):
        return Meaning(day=_checked(day, weekday))
    article = cursor.take("the")
    token = cursor.peek()
    number = _day_number(cursor)
    if number is None or not 1 <= number <= 31 or cursor.word == "thing":
        return None
    if not (cursor.at_pause_or_number or (token.ordinal and token.digits)):
        return None
    if token.number and cursor.peek(1).digits and cursor.word in (".", "-"):
        return None
    if token.number and number <= 12 and not article and cursor.word != "at":
        return None  # "Friday 5" is five o'clock
    return Meaning(day=day_of_month(number, weekday))


def day_number(cursor: Cursor, frame: Frame) -> Meaning | None:
    """As in "the 15th" or "on 15", but not "the 50th reunion"."""
    before = cursor.peek(-1).word
    if before == "happy" or (before.endswith("'s") and before != "it's"):
        return None  # "Tom's 30th"
    article = cursor.take("the")
    token = cursor.peek()
    number = _day_number(cursor)
    if cursor.peek(1).word in ("of", "next", "this") and token.ordinal:
        cursor.take("day")
    if number is None or cursor.word in _RANKED:
        return None
    beside_a_month = cursor.sees(_a_relative_month) or (before == "month" and cursor.at_pause)
    if beside_a_month and (token.ordinal or article or cursor.word == "of"):
        return Meaning(day=day_of_month(number), leans=True)
    clear = cursor.at_pause_or_number
    if cursor.phrase("of the month"):
        sure = True
    elif token.ordinal is None:
        offered = (cursor.intro == "on" and token.digits) or (
            article and cursor.intro and number > 1
        )
        sure = bool(offered) and cursor.at_pause and 1 <= number <= 31
    elif cursor.intro in _DATE_INTROS or (cursor.intro == "for" and article and number <= 31):
        sure = clear or cursor.expected
    else:
        # Small ordinals rank things more often than they name days.
        large = number > (4 if article else 12) and before not in DETERMINERS
        offered = cursor.expected or before in ARRIVALS or large
        sure = clear and offered and number <= 31 and bool(article or token.digits)
    return Meaning(day=day_of_month(number)) if sure else None


def _a_relative_month(cursor: Cursor) -> str | None:
    cursor.take("of")
    cursor.take("the")
    which = cursor.take("this", "next", "last", "following", "coming", "current")
    return which if which and cursor.take("month") else None


RULES = (full_date, weekday_and_date, day_number, holiday)
