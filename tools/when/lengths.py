"""Rules for lengths of time, and for times given by one: "in 20", "3 days after"."""

from tools.when.cursor import LONGEST_LIST, Cursor, Lexicon
from tools.when.frame import Frame
from tools.when.meaning import Day, Meaning
from tools.when.wallclock import WEEK, Length, add_workdays, weekday_from
from tools.when.words import PLURAL_WEEKDAYS, WEEKDAYS

MINUTE, HOUR = Length(seconds=60), Length(seconds=3600)
_UNITS = {
    "second seconds s": Length(seconds=1),
    "minute minutes m": MINUTE,
    "hour hours hour's h": HOUR,
    "day days day's d": Length(days=1),
    "week weeks week's w": Length(days=7),
    "fortnight fortnights fortnight's": Length(days=14),
    "month months month's": Length(months=1),
    "year years year's y": Length(months=12),
    "decade decades": Length(months=120),
}
UNITS = {name: unit for names, unit in _UNITS.items() for name in names.split()}

_AMOUNTS = Lexicon(
    {
        "a|an|another": 1.0,
        "a couple|a couple of|couple|couple of": 2.0,
        "a few|few": 3.0,
        "a dozen": 12.0,
        "half|half a|half an|a half|half of an|½|½ an|1 / 2|1 / 2 an": 0.5,
        "quarter|a quarter|quarter of an|a quarter of an|quarter of a|1 / 4|¼": 0.25,
        "three quarters of an|3 quarters of an|3 / 4|3 / 4 of an|¾": 0.75,
    }
)
_HALF = ("and a half", "and half", "1 / 2", "½")
WORKDAY_NAMES = Lexicon(
    {"business day|business days|working day|working days|work day|work days": True}
    | {"workday|workdays|weekday|weekdays|week day|week days": True}
)

# "In 20" is minutes. Past three hours, a bare number is likelier a year or a place.
MOST_BARE_MINUTES = 180


def amount(cursor: Cursor) -> float | None:
    if cursor.peek(1).word == "hundred" and cursor.take("a"):
        return _hundreds(cursor, 1)
    if named := cursor.longest(_AMOUNTS):
        return named
    if cursor.word == "." and cursor.peek(1).glued and not cursor.peek().glued:
        cursor.advance()
        return _decimals(cursor)
    whole = cursor.number()
    if whole is None:
        return None
    if cursor.word == "hundred":
        return _hundreds(cursor, whole)
    if cursor.peek(1).digits == 3 and cursor.take_glued(","):
        return whole * 1000 + (cursor.number() or 0)
    if cursor.peek(1).digits and cursor.take_glued(".", ","):
        return whole + (_decimals(cursor) or 0)
    return whole + 0.5 if cursor.phrase(*_HALF) else whole


def _hundreds(cursor: Cursor, count: int) -> float:
    cursor.take("hundred")
    if cursor.peek(1).number:
        cursor.take("and")
    return 100 * count + (cursor.number(1, 99) or 0)


def _decimals(cursor: Cursor) -> float | None:
    token = cursor.advance()
    return None if token.number is None else token.number / 10.0**token.digits


def _scaled(unit: Length, count: float) -> Length:
    months, part_month = divmod(unit.months * count, 1)
    days, part_day = divmod(unit.days * count + round(part_month * 30), 1)
    return Length(int(months), int(days), round(unit.seconds * count + part_day * 86400))


def term(cursor: Cursor) -> tuple[Length, Length] | None:
    """One amount and its unit. Gives the length, and the unit too."""
    token = cursor.peek()
    if token.ordinal and token.word.endswith(" second"):  # "a thirty second timer"
        cursor.advance()
        return Length(seconds=token.ordinal - 2), UNITS["second"]
    count = amount(cursor)
    if count is None:
        return None
    cursor.take("more", "-", "extra", "full")
    if len(cursor.word) == 1 and not token.digits:
        return None
    unit = cursor.lookup(UNITS)
    if unit is None:
        return None
    if cursor.peek(3).word not in UNITS and cursor.phrase("and a half"):
        count += 0.5
    elif cursor.peek(3).word not in (*UNITS, "of", "past", "to") and cursor.phrase("and a quarter"):
        count += 0.25
    return _scaled(unit, count), unit


def length(cursor: Cursor) -> Length | None:
    """As in "2h15m", "an hour and a half", "2 weeks and 3 days"."""
    if cursor.peek(1).number or cursor.peek(1).word.endswith(" second"):
        cursor.take("a", "another")
    first = cursor.attempt(term)
    if first is None:
        return None
    total, unit = first
    for _ in range(LONGEST_LIST):
        smaller = cursor.attempt(_smaller_term, unit)
        if smaller is None:
            break
        total, unit = total + smaller[0], smaller[1]
    if unit == HOUR or (unit == MINUTE and cursor.peek().glued):
        total += cursor.attempt(_unnamed_remainder, unit) or Length()
    return total


def _smaller_term(cursor: Cursor, previous: Length) -> tuple[Length, Length] | None:
    cursor.take(",")
    cursor.take("and")
    found = term(cursor)
    return found if found and found[0].roughly < previous.roughly else None


def _unnamed_remainder(cursor: Cursor, unit: Length) -> Length | None:
    """The 30 of "1h30" or "an hour 30"."""
    glued = cursor.peek().glued
    count = cursor.number(1 if glued else 5, 59)
    if count is None or not (glued or cursor.at_pause) or cursor.word in (":", "/"):
        return None
    return Length(seconds=count * unit.seconds / 60)


def bare_minutes(cursor: Cursor) -> Length | None:
    """The number of "in 20", or the "1:30" of "in 1:30"."""
    count = cursor.number(0, MOST_BARE_MINUTES)
    if count is None:
        return None
    if cursor.peek(1).digits == 2 and cursor.take_glued(":"):
        minutes = cursor.number(0, 59)
        return None if minutes is None else Length(seconds=count * 3600 + minutes * 60)
    cursor.take("more")
    return Length(seconds=count * 60)


def _hedge(cursor: Cursor) -> None:
    cursor.take("about", "around", "like", "exactly", "maybe", "just", "say")


def from_now(cursor: Cursor, frame: Frame) -> Meaning | None:
    """As in "in 20", "after two hours", "in a week's time"."""
    opener = cursor.take("in", "within", "after", "+") or (cursor.lenient and cursor.take("for"))
    if not opener or (opener == "+" and not cursor.expected):
        return None
    _hedge(cursor)
    cursor.phrase("the next")
    if workdays := cursor.attempt(_workdays, frame):
        cursor.phrase("from now", "from today")
        return workdays
    span = cursor.attempt(length)
    if span is None and opener != "after":
        small = not cursor.peek().digits and (cursor.peek().number or 0) < 5  # "all in one"
        span = bare_minutes(cursor)
        sure = cursor.expected or (cursor.at_pause and not small)
        if not sure or cursor.word in UNITS or cursor.sees(_more_of_a_number):
            return None
    if span is None or (opener == "after" and cursor.word == "of"):
        return None
    if cursor.word == "from" and cursor.peek(1).word not in ("now", "today"):
        return None if cursor.peek(1).word in ("tomorrow", *WEEKDAYS) else Meaning(offset=span)
    cursor.phrase("from now", "from today", "' time", "’ time", "time", "or so", "ish", "- ish")
    return Meaning(offset=span)


def _more_of_a_number(cursor: Cursor) -> int | None:
    """A range or a sum, as in "in 2 to 3 weeks", whose first number is not minutes."""
    return cursor.number() if cursor.take("to", "or", "-", "and") else None


def from_now_roughly(cursor: Cursor, frame: Frame) -> Meaning | None:
    """As in "in 10-15 minutes": the earlier end, since early can be snoozed."""
    if not cursor.take("in"):
        return None
    count = cursor.number(1)
    if count is None or cursor.attempt(_more_of_a_number) is None:
        return None
    unit = cursor.lookup(UNITS)
    return Meaning(offset=_scaled(unit, count)) if unit else None


def _workdays(cursor: Cursor, frame: Frame) -> Meaning | None:
    count = amount(cursor)
    if not count or not cursor.longest(WORKDAY_NAMES):
        return None
    return Meaning(day=Day(lambda _: add_workdays(frame.today, int(count)), is_fixed=True))


def counted_days(cursor: Cursor, frame: Frame) -> Meaning | None:
    """As in "3 working days from now", "two Sundays from now"."""
    meaning = cursor.attempt(_workdays, frame)
    if meaning is None:
        count = cursor.number(1, 52)
        weekday = cursor.lookup(PLURAL_WEEKDAYS | WEEKDAYS) if count else None
        if count is None or weekday is None:
            return None
        first = weekday_from(UNITS["day"].after_day(frame.today), weekday)
        meaning = Meaning(day=Day.fixed(first + (count - 1) * WEEK))
    return meaning if cursor.phrase("from now", "from today", "later") or cursor.lenient else None


def measured(cursor: Cursor, frame: Frame) -> Meaning | None:
    """A length, then where it is measured from: "2 weeks from now", "3 days after"."""
    is_a_clock = cursor.intro == "at" and cursor.peek().digits == 4  # "at 1400 hours"
    before = (cursor.peek(-2).word, cursor.peek(-1).word)
    span = length(cursor)
    if span is None or is_a_clock or before[1] in ("watch", "rewatch"):  # "28 Days Later"
        return None
    if (before[1] == "gimme" or before == ("give", "me")) and cursor.sees(_and_then):
        return Meaning(offset=span)
    if cursor.phrase("later than"):
        return Meaning(shift=span)
    if cursor.phrase("from now", "from today", "after now", "later", "hence", "in the future"):
        return Meaning(offset=span)
    if cursor.phrase("ago", "before now"):
        return Meaning(offset=-span)
    if cursor.take("from", "after"):
        return Meaning(shift=span)
    named_day = cursor.peek(cursor.word == "on").word in ("today", "tomorrow", *WEEKDAYS)
    if span in (UNITS["week"], UNITS["fortnight"]) and named_day and cursor.intro != "for":
        return Meaning(shift=span)  # "a week on Friday"
    if cursor.expected and (cursor.done or cursor.word in ("to", "please", ",", ".", "about")):
        return Meaning(offset=span)
    return Meaning(offset=span) if cursor.lenient and cursor.take("more", "longer") else None


def _and_then(cursor: Cursor) -> bool | None:
    cursor.take(",")
    return cursor.phrase("then", "and then", "and remind") or None


def now(cursor: Cursor, frame: Frame) -> Meaning | None:
    """Only as a whole answer: in a sentence, "now" is seldom when to remind."""
    found = cursor.lenient and cursor.index == 0 and cursor.phrase("now", "right now")
    return Meaning(offset=Length()) if found else None


RULES = (now, from_now, from_now_roughly, counted_days, measured)
