"""Rules for days named from today: "tomorrow", "next Friday", "the end of the month"."""

from dataclasses import replace
from datetime import date, timedelta

from tools.when import clocks, dates, years
from tools.when.cursor import Cursor, Lexicon
from tools.when.errors import ImpossibleTime
from tools.when.frame import Frame
from tools.when.lengths import WORKDAY_NAMES
from tools.when.meaning import Cadence, Day, Meaning, Stretch
from tools.when.periods import NIGHT
from tools.when.recurrence import LAST
from tools.when.wallclock import (
    DAY,
    WEEK,
    WORKDAYS,
    Length,
    add_months,
    add_workdays,
    monday_of,
    month_end,
    nth_in_month,
    weekday_from,
)
from tools.when.wording import MONTH_NAMES
from tools.when.words import DETERMINERS, MONTHS, WEEKDAYS, words

FRIDAY, SATURDAY = 4, 5
_YEAR_LIMITS = (min(years.YEARS), max(years.YEARS))

_NEAR_DAYS = Lexicon(
    {
        "today|later today|this day|the current day|the same day": 0,
        "tomorrow|the next day|next day|the following day": 1,
        "the day after tomorrow|day after tomorrow|overmorrow": 2,
        "yesterday": -1,
        "the day before yesterday|day before yesterday": -2,
    }
)
_WHICH = Lexicon(
    {
        "this|the current|current": "this",
        "coming|this coming|the coming|upcoming|this upcoming|the upcoming": "coming",
        "next|the next|following|the following|this next": "next",
        "last|past|this past|previous|the previous": "last",
    }
)
_STEPS = {"this": 0, "coming": 1, "next": 1, "last": -1}
_EDGES = Lexicon(
    {
        "start of|beginning of|early|first day of|early in": "start",
        "middle of|mid": "middle",
        "end of|last day of": "end",
    }
)

# "Sat" and "sun" are other words after these, and "Black Friday" is not the coming Friday.
_NOT_BEFORE_A_WEEKDAY = words("black good cyber easter ash palm shrove maundy casual ruby")
_NOT_BEFORE_A_HOMONYM = DETERMINERS | words("i we he she they you it just have had was get of in")


def near_day(cursor: Cursor, frame: Frame) -> Meaning | None:
    # In the small hours, "today" looks ahead to the day that the calendar has already begun.
    today = Day.fixed(frame.now.date(), is_today=True)
    if cursor.phrase("tonight", "later tonight"):
        return Meaning(day=Day.fixed(frame.today, is_today=True), periods=(NIGHT,))
    if cursor.phrase("last night"):
        return Meaning(day=Day.fixed(frame.today - DAY), periods=(NIGHT,))
    days = cursor.longest(_NEAR_DAYS)
    if days is None or (cursor.peek(-1).word == "day" and not (cursor.at_pause or cursor.expected)):
        return None
    return Meaning(day=Day.fixed(frame.today + days * DAY) if days else today)


def next_workday(cursor: Cursor, frame: Frame) -> Meaning | None:
    if cursor.phrase("next", "the next") and cursor.longest(WORKDAY_NAMES):
        return Meaning(day=Day.fixed(add_workdays(frame.today, 1)))
    return None


def weekday(cursor: Cursor, frame: Frame) -> Meaning | None:
    before = cursor.peek(-1).word
    doubled = cursor.peek(1).word == "next" and cursor.take("next")
    which = cursor.longest(_WHICH)
    name = cursor.word
    number = cursor.lookup(WEEKDAYS)
    if number is None or (not which and before in _NOT_BEFORE_A_WEEKDAY):
        return None
    if name in ("sat", "sun", "wed", "mon") and not which:
        clear = (
            cursor.at_pause_or_number or cursor.word == "eve" or (cursor.expected and cursor.intro)
        )
        if before in _NOT_BEFORE_A_HOMONYM or not clear:
            return None
    if not name.endswith("day") and cursor.peek(1).word and cursor.peek().glued:
        cursor.take(".")
    this_week = weekday_from(monday_of(frame.today), number)
    if doubled or cursor.phrase("after next"):
        return Meaning(day=Day.fixed(this_week + 2 * WEEK))
    if not which and cursor.peek(1).word != "after" and cursor.take("week"):
        return Meaning(day=Day.fixed(weekday_from(frame.today + DAY, number) + WEEK))
    if which is None:
        day = Day(lambda floor: weekday_from(floor, number), pattern=Cadence(weekdays=(number,)))
        return Meaning(day=day)
    days = {
        "this": weekday_from(frame.now.date(), number),
        "coming": weekday_from(frame.today + DAY, number),
        "next": this_week + WEEK,
        "last": weekday_from(frame.today - WEEK, number),
    }
    return Meaning(day=Day.fixed(days[which]))


def weekend(cursor: Cursor, frame: Frame) -> Meaning | None:
    which = cursor.longest(_WHICH) or cursor.phrase("over the", "the")
    if not cursor.take("weekend") or not (which or cursor.expected):
        return None
    if not (cursor.at_pause or cursor.expected):
        return None
    saturday = weekday_from(monday_of(frame.today), SATURDAY)
    if which in ("next", "last"):
        return Meaning(day=Day.fixed(saturday + _STEPS[str(which)] * WEEK))
    day = max(saturday, frame.now.date())
    return Meaning(day=Day.fixed(day, is_today=day == frame.now.date()))


def position(cursor: Cursor) -> int | None:
    cursor.take("the")
    return LAST if cursor.take("last", "final") else cursor.ordinal()


def counted_weekdays(cursor: Cursor) -> tuple[int, ...] | None:
    """What a position in the month counts: Mondays, or working days."""
    if cursor.longest(WORKDAY_NAMES):
        return WORKDAYS
    number = cursor.lookup(WEEKDAYS)
    return None if number is None else (number,)


def nth_weekday(cursor: Cursor, frame: Frame) -> Meaning | None:
    """As in "the first Friday of next month", "the last working day of the month"."""
    article = cursor.word == "the"
    nth = position(cursor)
    weekdays = counted_weekdays(cursor) if nth and nth <= 5 else None
    if nth is None or weekdays is None:
        return None

    def on(floor: date) -> date:
        days = (nth_in_month(add_months(floor, months), weekdays, nth) for months in range(12))
        return next(day for day in days if day and day >= floor)

    day = Day(on, pattern=Cadence(weekdays=weekdays, positions=(nth,)))
    if cursor.phrase("of the month", "in the month"):
        return Meaning(day=day)
    month = cursor.attempt(_month_it_is_in, frame, nth)
    if month is None:
        return Meaning(day=day) if (article or nth != LAST) and cursor.at_pause else None

    def in_month(floor: date) -> date:
        first, is_named = month
        found = nth_in_month(first, weekdays, nth)
        if found and found < floor and is_named:
            found = nth_in_month(add_months(first, 12), weekdays, nth)
        if found is None:
            raise ImpossibleTime(f"{MONTH_NAMES[first.month]} has only four of those.")
        return found

    return Meaning(day=Day(in_month, is_fixed=not month[1]))


def _month_it_is_in(cursor: Cursor, frame: Frame, nth: int) -> tuple[date, bool] | None:
    """The month's first day, and whether it was named with no year."""
    end_month = 12 if nth == LAST else 1
    if cursor.take("of", "in") and (year := cursor.attempt(years.year)):
        return (date(year, end_month, 1), False) if year in years.YEARS else None
    found = named_stretch(cursor, frame)
    if found and cursor.peek(-1).word == "year" and found.first.month != found.last.month:
        return found.first.replace(month=end_month), cursor.peek(-2).word == "the"
    if found is None or found.last != month_end(found.first) or found.first.day != 1:
        return None
    return found.first, cursor.peek(-1).word in MONTHS


def named_stretch(cursor: Cursor, frame: Frame) -> Stretch | None:
    which = cursor.longest(_WHICH)
    today = frame.today
    if month := cursor.lookup(MONTHS):
        passed = month < today.month or (month == today.month and which == "next")
        year = cursor.attempt(years.year) or today.year + passed - (which == "last")
        if year not in years.YEARS:
            return None
        return Stretch(date(year, month, 1), month_end(date(year, month, 1)))
    if which is None:
        cursor.take("the")
    unit = cursor.take("week", "month", "year")
    step = 2 if unit and cursor.phrase("after next") else _STEPS[which or "this"]
    if unit == "week":
        monday = monday_of(today) + step * WEEK
        return Stretch(monday, monday + timedelta(days=6))
    if unit == "month":
        first = add_months(today.replace(day=1), step)
        return Stretch(first, month_end(first))
    return Stretch(date(today.year + step, 1, 1), date(today.year + step, 12, 31)) if unit else None


def _week_of(cursor: Cursor, frame: Frame) -> Stretch | None:
    """As in "the second week of May", "the week of the 15th"."""
    nth = position(cursor)
    if not cursor.take("week") or not cursor.take("of", "in", "commencing", "beginning"):
        return None
    if nth is None:
        named = cursor.best(dates.RULES, frame)
        if named is None or named.day is None:
            return None
        first = monday_of(named.day.on(frame.today))
        return Stretch(first, first + 6 * DAY)
    month = named_stretch(cursor, frame)
    if month is None or not LAST <= nth <= 5:
        return None
    first = month.last - 6 * DAY if nth == LAST else month.first + (nth - 1) * WEEK
    return Stretch(first, first + 6 * DAY)


def stretch(cursor: Cursor, frame: Frame) -> Meaning | None:
    """As in "next week", "in March". Alone, it stands for its first day."""
    opener = cursor.take("in", "of", "during")
    if opener and cursor.peek().digits == 4 and (year := cursor.number(*_YEAR_LIMITS)):
        return Meaning(stretch=Stretch(date(year, 1, 1), date(year, 12, 31)), leans=True)
    start = cursor.index
    found = cursor.best((named_stretch, _week_of), frame)
    if found is None:
        return None
    said = [token.word for token in cursor.tokens[start : cursor.index]]
    if said[0] in MONTHS:
        bounding = cursor.intro in ("until", "from", "starting", "by", "before")
        if not (opener or bounding or cursor.lenient) or not cursor.at_pause:
            return None
    elif len(said) == 1 or (said[0] == "the" and len(said) == 2):
        return None
    return Meaning(stretch=found, leans=found.first <= frame.today or opener == "of")


def edge(cursor: Cursor, frame: Frame) -> Meaning | None:
    """As in "the end of the month", "mid March", "end of tomorrow"."""
    if short := cursor.take("eow", "eom"):
        side, unit = "end", {"eow": "week", "eom": "month"}[short]
        first = monday_of(frame.today) if unit == "week" else frame.today.replace(day=1)
        found: Stretch | None = Stretch(
            first, first + 6 * DAY if unit == "week" else month_end(first)
        )
    else:
        cursor.take("the")
        side = cursor.longest(_EDGES) or ""
        if not side:
            return None
        cursor.take_glued("-")
        if side == "end" and (named := cursor.attempt(_day_that_ends, frame)):
            return replace(named, clocks=(clocks.END_OF_DAY,), periods=())
        found = named_stretch(cursor, frame)
    if found is None or not (cursor.at_pause or cursor.expected):
        return None
    days = (found.last - found.first).days
    is_week = days < 7
    middle = found.first + DAY * (2 if is_week else 14 if days < 31 else 181)
    end = found.first + FRIDAY * DAY if is_week else found.last
    day = {"start": found.first, "middle": middle, "end": end}[side]
    if day < frame.today <= found.last:
        step = Length(days=7) if is_week else Length(months=1 if days < 31 else 12)
        day = found.last if side == "end" else step.after_day(day)
    position = {"start": 1, "middle": 15, "end": LAST}[side]
    pattern = Cadence(positions=(position,)) if 7 < days < 31 else None
    return Meaning(day=replace(Day.fixed(max(day, frame.now.date())), pattern=pattern))


def _day_that_ends(cursor: Cursor, frame: Frame) -> Meaning | None:
    if cursor.peek(1).word in WEEKDAYS:
        cursor.take("the")
    return cursor.best((near_day, weekday, dates.full_date, dates.weekday_and_date), frame)


RULES = (near_day, next_workday, weekday, weekend, nth_weekday, stretch, edge)
