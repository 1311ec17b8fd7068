"""Rules for times of day: "7:30pm", "quarter to five", "3pm EST"."""

from dataclasses import replace

from tools.when.cursor import Cursor, Lexicon
from tools.when.frame import Frame
from tools.when.meaning import Clock, Meaning
from tools.when.periods import period
from tools.when.words import (
    ACTIONS,
    CONNECTIVES,
    DETERMINERS,
    MEASURES,
    MONTHS,
    STREETS,
    STREETS_OR_NOT,
    WEEKDAYS,
    words,
)
from tools.when.zone_words import named_zone, utc_offset

END_OF_DAY = Clock(23, 59, settled=True)
_NOON, _MIDNIGHT = Clock(12, settled=True), Clock(24, settled=True)
_NAMED = Lexicon(
    {
        "noon|noonish|midday|mid day|middle of the day|high noon": _NOON,
        "midnight|mid night": _MIDNIGHT,
        "eod|end of day|end of the day|the end of day|the end of the day": END_OF_DAY,
        "cob|close of business|close of play|end of business": Clock(17, settled=True),
        "end of the workday|the end of the workday|end of work": Clock(17, settled=True),
    }
)
FIRST_WORDS = frozenset(_NAMED.by_first_word) - {"the"}

_CLOCK_INTROS = words("at around by before after until about")
_AIMING = words("look looking looked glance aim priced valued sell sold set capped good bad")
_DIALS = words("thermostat oven heating temp temperature fryer")
_DAYS = words("today tomorrow tonight") | frozenset(WEEKDAYS)


def _meridiem(cursor: Cursor) -> str:
    if cursor.word == "." and cursor.peek(1).word in ("am", "pm"):
        cursor.take_glued(".")
    if cursor.word == "am" and cursor.peek(1).word == "i" and not cursor.peek().glued:
        return ""
    if cursor.phrase("in the am", "in the pm"):
        return cursor.peek(-1).word
    if cursor.phrase("a m", "p m"):
        return f"{cursor.peek(-2).word}m"
    # A lone letter is a meridiem only where nothing else fits: "7p", but not "seat 7a".
    letter_fits = cursor.word == "p" or cursor.intro or cursor.expected or cursor.peek(-2).is_mark
    if cursor.word in ("a", "p") and letter_fits:
        ends = cursor.peek(1).is_mark
        if (cursor.peek().glued and (ends or cursor.intro or cursor.expected)) or ends:
            return f"{cursor.advance().word}m"
    return cursor.take("am", "pm")


def _minutes(cursor: Cursor) -> tuple[int, int, bool] | None:
    """What follows the hour: minutes, seconds, and whether that alone marks a time."""
    hour = cursor.peek(-1)
    if cursor.word == ":" and cursor.peek(1).digits == 2 and cursor.peek(2).word in ("am", "pm"):
        cursor.advance()  # spaces round the colon are harmless here
        return cursor.number() or 0, 0, True
    if cursor.peek(1).digits == 2 and (
        mark := cursor.take_glued(":", ".", ";") or cursor.take("h")
    ):
        minute, second = cursor.number() or 0, 0
        if cursor.peek(1).digits == 2 and cursor.take_glued(mark):
            second = cursor.number() or 0
            if cursor.peek(1).digits and cursor.take_glued("."):
                cursor.advance()
        return minute, second, mark == ":"
    too_big_for_an_hour = cursor.peek(1).digits == 2 and (cursor.peek(1).number or 0) > 12
    if too_big_for_an_hour and cursor.peek(2).word in ("am", "pm") and cursor.take_glued("-", ","):
        return cursor.number() or 0, 0, True  # "7-30pm"
    if cursor.peek(3).word in ("am", "pm", "oclock") and cursor.phrase("and a half"):
        return 30, 0, True
    if not hour.digits:
        cursor.take_glued("-")
    if cursor.take("oh", "o", "zero"):
        cursor.take("-")
        single = cursor.number(1, 9)
        return None if single is None else (single, 0, True)
    if not hour.digits and cursor.take("hundred"):
        return 0, 0, False
    token = cursor.peek()
    if token.number is None or token.number > 59 or token.digits not in (0, 2):
        return None
    cursor.advance()
    if not token.digits and token.number < 10:  # "eleven five"
        ends = cursor.at_pause or cursor.word in ("am", "pm")
        return (token.number, 0, False) if ends and not hour.digits else None
    if cursor.word in MONTHS or not (cursor.at_pause or cursor.word in ("am", "pm")):
        return None if token.digits or cursor.word in MEASURES else (token.number, 0, False)
    return token.number, 0, not hour.digits and not token.digits


def _is_in_a_timestamp(cursor: Cursor) -> bool:
    """Just past the T of "2027-03-02T10:00"."""
    return cursor.peek().glued and cursor.peek(-1).word == "t" and bool(cursor.peek(-2).digits)


def _figures(cursor: Cursor) -> tuple[Clock, bool] | None:
    """A time in figures or number words, and whether its form alone marks it as one."""
    first, in_a_timestamp = cursor.index, _is_in_a_timestamp(cursor)
    token = cursor.advance()
    is_compact = in_a_timestamp and token.digits == 6
    if token.number is None or (token.digits > 4 and not is_compact):
        return None
    if is_compact:
        (hour, minute), second, marked = divmod(token.number // 100, 100), token.number % 100, True
    elif token.digits > 2:
        (hour, minute), second, marked = divmod(token.number, 100), 0, False
    else:
        hour = token.number
        minute, second, marked = cursor.attempt(_minutes) or (0, 0, False)
    twenty_four = in_a_timestamp or hour > 12 or hour == 0 or (token.digits in (2, 4) and hour < 10)
    if twenty_four and (token.digits == 4 or marked) and (cursor.intro or marked):
        cursor.take("hours", "h")
    elif cursor.intro == "at" and (cursor.peek(-1).word == "hundred" or cursor.peek().glued):
        cursor.take("hours" if not token.digits else "h")  # "eighteen hundred hours", "18h"
    oclock = cursor.phrase("oclock", "o clock")
    meridiem = _meridiem(cursor)
    rough = cursor.phrase("ish", "- ish")
    meridiem = meridiem or _meridiem(cursor)
    clash = (meridiem == "am" and hour > 12) or (meridiem == "pm" and hour == 0)
    if hour > 24 or (hour == 24 and (minute or meridiem)) or minute > 59 or second > 59 or clash:
        if not (meridiem or oclock or (marked and (cursor.intro or cursor.expected))):
            return None
        typed = cursor.tokens[first : cursor.index]
        fault = "".join(t.word if t.glued else f" {t.word}" for t in typed).strip()
        return Clock(0, fault=fault), True
    if meridiem:
        hour = hour % 12 + (12 if meridiem == "pm" else 0)
    clock = Clock(hour, minute, second, settled=bool(meridiem) or twenty_four)
    return clock, bool(marked or meridiem or oclock or rough)


def _past_or_to(cursor: Cursor) -> tuple[Clock, bool] | None:
    """As in "half 7", "quarter to five", "20 min past eight"."""
    if cursor.peek(1).word == "quarter":
        cursor.take("a")
    token = cursor.advance()
    minutes = {"half": 30, "quarter": 15}.get(token.word, token.number)
    if minutes is None or not 0 < minutes < 60:
        return None
    named = bool(cursor.take("minute", "minutes")) or token.number is None
    cursor.take_glued("-")
    side = cursor.take("past", "to", "after", "until", *(["of", "before"] if minutes == 15 else []))
    if not side and token.word != "half":
        return None
    if token.number and side != "past" and not named and minutes not in (5, 10, 20, 25):
        return None
    cursor.take_glued("-")
    named_hour = cursor.longest(_NAMED)
    hour, marked = (named_hour, True) if named_hour else _figures(cursor) or (None, False)
    if hour is None or hour.minute or hour.fault or cursor.word in MEASURES:
        return None
    sure = side == "past" or (named and bool(side)) or (marked and not token.digits)
    if side in ("", "past", "after"):
        return replace(hour, hour=hour.hour % 24, minute=minutes), sure or cursor.at_pause
    before = (hour.hour - 1) % 24 if hour.settled else hour.hour - 1 or 12
    spelled = not token.digits and not cursor.peek(-1).digits and cursor.at_pause
    return replace(hour, hour=before, minute=60 - minutes), sure or marked or spelled


def _named(cursor: Cursor) -> tuple[Clock, bool] | None:
    if cursor.peek().number == 12:
        cursor.advance()
        cursor.phrase(": 00")
        cursor.take("oclock")
    clock = cursor.longest(_NAMED)
    if clock in (_NOON, _MIDNIGHT):
        cursor.phrase("12 oclock", "12 : 00", "twelve", "12")
        cursor.phrase("ish", "- ish")
    if clock is None or (cursor.peek(-1).word == "cob" and cursor.peek(-2).word == "the"):
        return None
    return clock, bool(cursor.intro) or cursor.at_pause or cursor.expected


def clock(cursor: Cursor) -> tuple[Clock, bool] | None:
    found = cursor.best((_past_or_to, _named, _figures))
    if found:
        cursor.take("sharp")
    return found


def _is_an_address(cursor: Cursor) -> bool:
    """As in "10 Elm Close", but not "at 10 shops close early"."""
    for ahead in (1, 2):
        name, word, following = (cursor.peek(ahead + step) for step in (-1, 0, 1))
        if name.is_mark or name.word in CONNECTIVES or name.word in DETERMINERS:
            return False
        ends = following.is_mark or following.word in CONNECTIVES
        if word.word in STREETS or (word.word in STREETS_OR_NOT and ends):
            return True
    return False


def _counts_something(cursor: Cursor, before: str) -> bool:
    """Whether the number just read belongs to the next word: "look at 3 flats"."""
    if cursor.word in MEASURES or (cursor.word in MONTHS and cursor.word != "may"):
        return True
    if cursor.at_pause:
        return before in _AIMING and cursor.word in ("of", "")
    if _is_an_address(cursor) and not cursor.expected:
        return True
    if before in _DAYS and cursor.intro == "at":
        return False
    plural = cursor.word.endswith("s") and not cursor.word.endswith(("ss", "'s", "us"))
    return not cursor.expected and (plural or before in _AIMING or cursor.word == "of")


def times_of_day(cursor: Cursor, frame: Frame) -> Meaning | None:
    """One time, or a list of them, with the zone if one is named."""
    first, before = cursor.peek(), cursor.peek(-2 if cursor.intro else -1).word
    start = cursor.index
    # Elsewhere, "11:45-12:00" is a stretch of time.
    may_have_offset = (
        _is_in_a_timestamp(cursor) or cursor.peek(1).word == cursor.peek(3).word == ":"
    )
    found = clock(cursor)
    if found is None:
        return None
    value, marked = found
    if may_have_offset and (offset := cursor.attempt(utc_offset)):
        return Meaning(clocks=(replace(value, settled=True),), zone=offset)
    plain = cursor.index == start + 1 and first.number is not None
    others = cursor.series(_another) if cursor.word in (",", "and") else []
    zone = cursor.attempt(named_zone, frame)
    meaning = Meaning(clocks=(value, *others), zone=zone)
    if marked or zone:
        return meaning
    if cursor.lenient:
        # A bare "20" could as well be minutes, or a date.
        unclear = plain and first.digits <= 2 and value.hour > 12 and not cursor.intro
        return None if unclear else meaning
    if _counts_something(cursor, before) or (first.word == "one" and not cursor.at_pause):
        return None
    if before in _DIALS and plain and (first.number or 0) > 12 and first.digits < 4:
        return None
    if cursor.intro in _CLOCK_INTROS and (cursor.intro in ("at", "around") or cursor.at_pause):
        a_year = first.digits == 4 and cursor.intro != "at"
        return None if a_year or (cursor.intro != "at" and plain and value.hour > 12) else meaning
    if cursor.expected and cursor.at_pause and (cursor.intro == "for" or not plain):
        return meaning
    starts_a_task = cursor.word in ACTIONS and first.word != "2"  # "tomorrow 2 ring school"
    after_a_day = before in _DAYS and (starts_a_task or not plain)
    ends = cursor.at_pause or after_a_day or cursor.sees(period)
    if (
        not ends
        or cursor.intro not in ("", "for")
        or (first.digits == 4 and value.hour in (19, 20))
    ):
        return None  # a bare 2030 is a year
    return replace(meaning, leans=True)


def this_time(cursor: Cursor, frame: Frame) -> Meaning | None:
    """As in "this time tomorrow"."""
    if not cursor.phrase("this time"):
        return None
    return Meaning(clocks=(Clock(frame.now.hour, frame.now.minute, settled=True),), leans=True)


def _another(cursor: Cursor) -> Clock | None:
    cursor.take(",")
    cursor.take("and")
    cursor.take("again")
    if cursor.peek(-1).word not in (",", "and", "again"):
        return None
    cursor.take("at")
    found = clock(cursor)
    if found is None or not (found[1] or cursor.at_pause) or cursor.word in ("/", "-"):
        return None
    return found[0]


def window(cursor: Cursor, frame: Frame) -> Meaning | None:
    """As in "between 9 and 5", "3-4pm"."""
    opener = cursor.take("between", "from")
    opens = cursor.best((_named, _figures))
    link = cursor.take("to", "-", "until", "through", *(["and"] if opener == "between" else ["or"]))
    closes = cursor.best((_named, _figures)) if opens and link else None
    if opens is None or closes is None or cursor.word in MEASURES or cursor.word in MONTHS:
        return None
    start, end = opens[0], closes[0]
    marked = opens[1] or closes[1]
    if not marked and not cursor.at_pause and not cursor.expected:
        return None
    if link == "to" and not opener and not closes[1] and not cursor.at_pause:
        return None
    if end.settled and not start.settled and closes[1]:
        hours = (end.hour - start.hour) % 12 or (0 if start.minute < end.minute else 12)
        start = replace(start, hour=(end.hour - hours) % 24, settled=True)
    sure = marked or cursor.intro == "at" or (bool(opener) and cursor.expected)
    zone = cursor.attempt(named_zone, frame)
    return Meaning(clocks=(start,), closes=end, zone=zone, leans=not sure)


RULES = (times_of_day, this_time, window)
