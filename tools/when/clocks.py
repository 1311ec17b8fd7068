"""Rules for times of day: "7:30pm", "quarter to five", "after lunch", "3pm EST"."""

from dataclasses import replace
from datetime import time, timedelta, timezone, tzinfo

from tools.when.cursor import Cursor, Lexicon
from tools.when.frame import Frame
from tools.when.meaning import Clock, Day, Meaning, Period
from tools.when.words import ARRIVALS, CONNECTIVES, MEASURES, MONTHS, words
from tools.when.zones import ABBREVIATIONS, find_zone

MORNING = Period(time(9), opens=0, closes=12)
AFTERNOON = Period(time(15), opens=12, closes=18)
EVENING = Period(time(18), opens=13, closes=23)
NIGHT = Period(time(20), opens=17, closes=28)

_PARTS_OF_DAY = {"morning": MORNING, "afternoon": AFTERNOON, "evening": EVENING, "night": NIGHT}
PARTS_OF_DAY = _PARTS_OF_DAY | {"eve": EVENING}
PLURAL_PARTS_OF_DAY = {f"{name}s": period for name, period in _PARTS_OF_DAY.items()}
_EDGES = {"early": -2, "late": 2, "later": 0}  # hours from the usual time

_BREAKFAST = Period(time(8), opens=2, closes=10, is_event=True)
_LUNCH = Period(time(12, 30), opens=9, closes=14, is_event=True)
_DINNER = Period(time(18, 30), opens=12, closes=21, is_event=True)
_BED = Period(time(22), opens=17, closes=28, is_event=True)
_EVENTS = Lexicon(
    {
        "breakfast|breakfasttime": _BREAKFAST,
        "brunch": replace(_LUNCH, usual=time(11), opens=6),
        "lunch|lunchtime": _LUNCH,
        "dinner|dinnertime|supper|suppertime|teatime|tea time": _DINNER,
        "bed|bedtime": _BED,
    }
)
_AROUND_EVENT = {"before": timedelta(minutes=-30), "after": timedelta(hours=1)}
_SET_PERIODS = Lexicon(
    {
        "first thing": replace(MORNING, usual=time(8)),
        "mid morning|midmorning|middle of the morning": replace(MORNING, usual=time(10)),
        "mid afternoon|midafternoon|middle of the afternoon": replace(AFTERNOON, usual=time(14)),
        "mid evening": replace(EVENING, usual=time(20)),
        "after work": Period(time(17, 30), opens=12, closes=20, is_event=True),
        "before work": replace(_BREAKFAST, closes=9),
        "after school": Period(time(15, 30), opens=12, closes=18, is_event=True),
        "last thing at night": _BED,
    }
)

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
FIRST_WORDS = frozenset(
    [*_NAMED.by_first_word, *_SET_PERIODS.by_first_word, *_EVENTS.by_first_word, *PARTS_OF_DAY]
) - {"the"}

_CLOCK_INTROS = words("at around by before after until about")
_AIMING = words("look looking looked glance aim priced valued sell sold set capped good bad")
_STREETS = words("street st road rd avenue ave lane drive way close place square terrace court")


def _meridiem(cursor: Cursor) -> str:
    if cursor.word == "." and cursor.peek(1).word in ("am", "pm"):
        cursor.take_glued(".")
    if cursor.word == "am" and cursor.peek(1).word == "i" and not cursor.peek().glued:
        return ""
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
    if cursor.peek(1).digits == 2 and (mark := cursor.take_glued(":", ".", ";") or _h(cursor)):
        minute, second = cursor.number() or 0, 0
        if cursor.peek(1).digits == 2 and cursor.take_glued(mark):
            second = cursor.number() or 0
            if cursor.peek(1).digits and cursor.take_glued("."):
                cursor.advance()
        return minute, second, mark == ":"
    if not hour.digits:
        cursor.take_glued("-")
    if cursor.take("oh", "o", "zero"):
        cursor.take("-")
        single = cursor.number(1, 9)
        return None if single is None else (single, 0, True)
    if not hour.digits and cursor.take("hundred"):
        return 0, 0, False
    token = cursor.peek()
    if token.number is None or token.number > 59 or (token.digits != 2 and token.number < 10):
        return None
    cursor.advance()
    if cursor.word in MONTHS or not (cursor.at_pause or cursor.word in ("am", "pm")):
        return None if token.digits or cursor.word in MEASURES else (token.number, 0, False)
    return token.number, 0, not hour.digits and not token.digits


def _h(cursor: Cursor) -> str:
    return cursor.take("h")


def _figures(cursor: Cursor) -> tuple[Clock, bool] | None:
    """A time in figures or number words, and whether its form alone marks it as one."""
    first = cursor.index
    token = cursor.advance()
    if token.number is None or token.digits > 4:
        return None
    if token.digits > 2:
        (hour, minute), second, marked = divmod(token.number, 100), 0, False
    else:
        hour = token.number
        minute, second, marked = cursor.attempt(_minutes) or (0, 0, False)
    twenty_four = hour > 12 or hour == 0 or (token.digits in (2, 4) and hour < 10)
    if twenty_four and (token.digits == 4 or marked) and (cursor.intro or marked):
        cursor.take("hours", "h")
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
    return replace(hour, hour=before, minute=60 - minutes), sure or marked


def _named(cursor: Cursor) -> tuple[Clock, bool] | None:
    if cursor.peek().number == 12:
        cursor.advance()
        cursor.phrase(": 00")
        cursor.take("oclock")
    clock = cursor.longest(_NAMED)
    if clock in (_NOON, _MIDNIGHT):
        cursor.phrase("12 oclock", "12 : 00", "twelve", "12")
        cursor.phrase("ish", "- ish")
    if clock is None or (cursor.peek(-1).word == "cob" and cursor.intro != "by"):
        return clock and (clock, False)
    return clock, bool(cursor.intro) or cursor.at_pause or cursor.expected


def clock(cursor: Cursor) -> tuple[Clock, bool] | None:
    found = cursor.best((_past_or_to, _named, _figures))
    if found:
        cursor.take("sharp")
    return found


def _counts_something(cursor: Cursor, before: str) -> bool:
    """Whether the number just read belongs to the next word: "look at 3 flats"."""
    if cursor.word in MEASURES or (cursor.word in MONTHS and cursor.word != "may"):
        return True
    if cursor.at_pause:
        return before in _AIMING and cursor.word in ("of", "")
    if any(cursor.peek(ahead).word in _STREETS for ahead in (1, 2)) and not cursor.expected:
        return True
    plural = cursor.word.endswith("s") and not cursor.word.endswith(("ss", "'s", "us"))
    return not cursor.expected and (plural or before in _AIMING or cursor.word == "of")


def times_of_day(cursor: Cursor, frame: Frame) -> Meaning | None:
    """One time, or a list of them, with the zone if one is named."""
    first, before = cursor.peek(), cursor.peek(-2 if cursor.intro else -1).word
    start = cursor.index
    found = clock(cursor)
    if found is None:
        return None
    value, marked = found
    plain = cursor.index == start + 1 and first.number is not None
    others = cursor.series(_another) if cursor.word in (",", "and") else []
    zone = cursor.attempt(_zone, frame)
    meaning = Meaning(clocks=(value, *others), zone=zone)
    if marked or zone:
        return meaning
    if cursor.lenient:
        # A bare "20" could as well be minutes, or a date.
        unclear = plain and first.digits <= 2 and value.hour > 12 and not cursor.intro
        return None if unclear else meaning
    if _counts_something(cursor, before) or (first.word == "one" and not cursor.at_pause):
        return None
    if cursor.intro in _CLOCK_INTROS and (cursor.intro in ("at", "around") or cursor.at_pause):
        a_year = first.digits == 4 and cursor.intro != "at"
        return None if a_year or (cursor.intro != "at" and plain and value.hour > 12) else meaning
    if cursor.expected and cursor.at_pause and (cursor.intro == "for" or not plain):
        return meaning
    if not cursor.at_pause or cursor.intro not in ("", "for"):
        return None
    return replace(meaning, leans=True)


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
    zone = cursor.attempt(_zone, frame)
    return Meaning(clocks=(start,), closes=end, zone=zone, leans=not sure)


def _zone(cursor: Cursor, frame: Frame) -> tzinfo | None:
    bracket = cursor.take("(")
    zone = cursor.attempt(_zone_by_name) or _zone_by_letters(cursor, frame)
    return zone if not bracket or cursor.take(")") else None


def _zone_by_letters(cursor: Cursor, frame: Frame) -> tzinfo | None:
    token = cursor.advance()
    if token.word in ("utc", "gmt") and (sign := cursor.take_glued("+", "-")):
        size = cursor.number(0, 1400) or 0
        hours, minutes = divmod(size, 100) if size > 14 else (size, 0)
        if cursor.take_glued(":"):
            minutes = cursor.number(0, 59) or 0
        return timezone(timedelta(hours=hours, minutes=minutes) * (1 if sign == "+" else -1))
    if token.word == "z" and token.glued:
        return find_zone("utc")
    if token.word not in ABBREVIATIONS:
        return None
    if len(token.word) == 2 and not cursor.at_pause:  # "3pm PT session"
        return None
    # Letters such as IST and CST name several zones, and the person's own comes first.
    own = (frame.now.tzname() or "").lower() == token.word
    return frame.zone if own else find_zone(token.word)


def _zone_by_name(cursor: Cursor) -> tzinfo | None:
    if cursor.word in ("eastern", "pacific", "central") and cursor.peek(1).is_mark:
        return find_zone(cursor.advance().word)
    cursor.take("in")
    names: list[str] = []
    while len(names) < 4 and cursor.word != "time":
        if cursor.peek().is_mark or cursor.word in CONNECTIVES:
            return None
        names.append(cursor.advance().word)
    return find_zone(" ".join([*names, "time"])) if names and cursor.take("time") else None


def _part_of_day(cursor: Cursor) -> Period | None:
    edge = cursor.lookup(_EDGES) or 0
    cursor.take_glued("-")
    cursor.phrase("in the", "at", "this")
    period = cursor.lookup(PARTS_OF_DAY)
    return period and replace(period, usual=period.usual.replace(hour=period.usual.hour + edge))


def _event(cursor: Cursor) -> Period | None:
    cursor.take("right", "just", "straight")
    side = cursor.take("before", "after") or cursor.intro
    period = cursor.longest(_EVENTS)
    if period is None:
        return None
    cursor.take("time")
    usual = timedelta(hours=period.usual.hour, minutes=period.usual.minute)
    minutes = (usual + _AROUND_EVENT.get(side, timedelta())).seconds // 60
    closes = period.closes + 1 if side == "after" else period.closes
    return replace(period, usual=time(*divmod(minutes, 60)), closes=closes)


def period(cursor: Cursor) -> Period | None:
    return cursor.longest(_SET_PERIODS) or cursor.best((_part_of_day, _event))


def periods(cursor: Cursor, frame: Frame) -> Meaning | None:
    """As in "in the morning", "this evening", "after lunch", "morning and night"."""
    start, before = cursor.index, cursor.peek(-1).word
    first = period(cursor)
    if first is None:
        return None
    said = [token.word for token in cursor.tokens[start : cursor.index]]
    if cursor.word == "and" and cursor.peek(1).word in PARTS_OF_DAY:
        cursor.advance()
        return Meaning(periods=(first, *cursor.series(period)), leans=not cursor.lenient)
    if "this" in said:
        return Meaning(periods=(first,), day=Day.fixed(frame.now.date(), is_today=True))
    if said == ["first", "thing"] and (before == "the" or cursor.word in ("i", "is", "you")):
        return None
    if cursor.lenient:
        return Meaning(periods=(first,))
    introduced = cursor.intro in ("at", "around", "by", "before", "after")
    if first.is_event and len(said) == 1 and not said[0].endswith("time") and not introduced:
        return None  # "tomorrow lunch with Sam"
    compound = len(said) > 1 or said[0].startswith("mid") or said[0].endswith("time")
    sure = (introduced or compound) and (cursor.at_pause or cursor.expected)
    if said[0] in _EDGES and len(said) == 2:  # "an early night"
        sure = sure and (cursor.expected or introduced or before in ARRIVALS)
    return Meaning(periods=(first,), leans=not sure)


RULES = (times_of_day, window, periods)
