"""Rules for days counted from another day: "the Monday after Easter", "this time next week"."""

from collections.abc import Callable
from datetime import date

from tools.when import dates, days
from tools.when.cursor import Cursor
from tools.when.frame import Frame
from tools.when.lengths import UNITS, WORKDAY_NAMES
from tools.when.meaning import Clock, Day, Meaning
from tools.when.repeats import CANT_KEEP
from tools.when.wallclock import DAY, WEEK, WORKDAYS, add_workdays, weekday_from
from tools.when.words import WEEKDAYS

MOST_WORKDAYS = 500


def beside_a_date(cursor: Cursor, frame: Frame) -> Meaning | None:
    """As in "the Friday before Christmas", "the second Monday after 3 May", "the day after NYE"."""
    cursor.take("the")
    nth = cursor.ordinal() or 1
    cursor.take("last")
    name = cursor.take(*WEEKDAYS, "weekend", "day", "week")
    side = cursor.take("after", "following", *([] if name in UNITS else ["before"]))
    if not name or not side or nth > 5:
        return None
    intro, cursor.intro = cursor.intro, "after"
    named = cursor.best((*dates.RULES, days.next_workday), frame)
    cursor.intro = intro
    if named is None or named.day is None:
        return named

    def counted(anchor: date) -> date:
        if name in UNITS:
            return anchor + UNITS[name].days * nth * DAY
        weekday = WEEKDAYS.get(name, days.SATURDAY)
        if side != "before":
            return weekday_from(anchor + DAY, weekday) + (nth - 1) * WEEK
        over_by = anchor - DAY if name == "weekend" else anchor
        return weekday_from(over_by - WEEK, weekday) - (nth - 1) * WEEK

    return Meaning(day=_counted_from(named.day, counted))


def _counted_from(anchor: Day, counted: Callable[[date], date]) -> Day:
    def on(floor: date) -> date:
        # On 26 December, the Monday after Christmas is still this year's.
        origin = anchor.on(floor if anchor.pattern else floor - 5 * WEEK)
        for _ in range(2):
            if counted(origin) < floor:
                origin = anchor.on(origin + DAY)
        return counted(origin)

    return Day(on, is_fixed=anchor.is_fixed)


def working_days_from(cursor: Cursor, frame: Frame) -> Meaning | None:
    """As in "10 working days after 1 April", "2 business days before Friday"."""
    count = cursor.number(1, MOST_WORKDAYS)
    side = count and cursor.longest(WORKDAY_NAMES) and cursor.take("after", "from", "before")
    if not count or not side:
        return None
    intro, cursor.intro = cursor.intro, "after"
    named = cursor.best((*dates.RULES, days.near_day, days.weekday, days.edge), frame)
    cursor.intro = intro
    if named is None or (anchor := named.day) is None:
        return named
    steps = -count if side == "before" else count
    return Meaning(day=Day(lambda floor: _in_workdays(anchor.on(floor), steps), is_fixed=True))


def _in_workdays(day: date, steps: int) -> date:
    if steps > 0:
        return add_workdays(day, steps)
    earlier = (day - back * DAY for back in range(1, 2 * -steps + 3))
    return [each for each in earlier if each.weekday() in WORKDAYS][-steps - 1]


def from_the_end(cursor: Cursor, frame: Frame) -> Meaning | None:
    """As in "the second to last Friday of May"."""
    repeats = cursor.take("the", "every") == "every"
    nth = 2 if cursor.take("next") else cursor.ordinal()
    cursor.take("-")
    linked = cursor.take("to", "from")
    cursor.take("-")
    if not nth or not 2 <= nth <= 4 or cursor.word != "last":
        return None
    if not linked and cursor.peek(-1).word == "next":
        return None
    unit = cursor.peek(1).word
    if repeats or cursor.sees(_of_every_month):
        cursor.best((_of_every_month, lambda rest: days.nth_weekday(rest, frame)))
        return Meaning(refusal=CANT_KEEP)
    named = cursor.best((days.nth_weekday, days.edge), frame)
    if named is None or named.day is None:
        return None

    def counted(last: date) -> date:
        if unit == "day" or unit in WEEKDAYS:
            return last - (nth - 1) * (DAY if unit == "day" else WEEK)
        return _in_workdays(last, 1 - nth)

    return Meaning(day=_counted_from(named.day, counted))


def _of_every_month(cursor: Cursor) -> bool | None:
    cursor.take("last")
    counted = cursor.take("day") or days.counted_weekdays(cursor)
    return (bool(counted) and cursor.phrase("of every month")) or None


def a_week_on(cursor: Cursor, frame: Frame) -> Meaning | None:
    """As in "tomorrow week"."""
    start = cursor.take("today", "tomorrow")
    unit = cursor.take("week", "fortnight")
    if not start or not unit or not cursor.at_pause:
        return None
    return Meaning(day=Day.fixed(UNITS[unit].after_day(frame.today + DAY * (start == "tomorrow"))))


def like_today(cursor: Cursor, frame: Frame) -> Meaning | None:
    """As in "this time next week", "the same day next month"."""
    cursor.take("the")
    timed = cursor.phrase("this time")
    # As a whole answer, "same day" is that of the time which is being changed.
    if not (
        timed or cursor.phrase("this day") or (cursor.phrase("same day") and not cursor.lenient)
    ):
        return None
    unit = cursor.take("next") and cursor.take("week", "month", "year")
    if not unit:
        return None
    now = (Clock(frame.now.hour, frame.now.minute, settled=True),) if timed else ()
    day = UNITS[unit].after_day(frame.now.date() if timed else frame.today)
    return Meaning(day=Day.fixed(day), clocks=now)


RULES = (beside_a_date, working_days_from, from_the_end, a_week_on, like_today)
