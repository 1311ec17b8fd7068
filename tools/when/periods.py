"""Rules for parts of the day: "in the morning", "after lunch", "first thing"."""

from dataclasses import replace
from datetime import time, timedelta

from tools.when.cursor import Cursor, Lexicon
from tools.when.frame import Frame
from tools.when.meaning import Day, Meaning, Period
from tools.when.words import ACTIONS, ARRIVALS, WEEKDAYS, words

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
_AFTER_THE_VERB = words("i in on with so too")
FIRST_WORDS = frozenset(
    [
        "am",
        "pm",
        *_SET_PERIODS.by_first_word,
        *_EVENTS.by_first_word,
        *PARTS_OF_DAY,
        *PLURAL_PARTS_OF_DAY,
    ]
)


def _part_of_day(cursor: Cursor) -> Period | None:
    edge = cursor.lookup(_EDGES) or 0
    cursor.take_glued("-")
    cursor.phrase("in the", "at", "this", "of the", "during the")
    edge = edge or cursor.lookup(_EDGES) or 0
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


def half_of_a_day(cursor: Cursor, frame: Frame) -> Meaning | None:
    """As in "tomorrow am", but not "tomorrow am driving"."""
    follows_a_day = cursor.peek(-1).word in ("today", "tomorrow", *WEEKDAYS)
    half = cursor.lookup({"am": MORNING, "pm": AFTERNOON}) if follows_a_day else None
    ends = cursor.at_pause or cursor.word in ACTIONS
    if half is None or not ends or (half == MORNING and cursor.word in _AFTER_THE_VERB):
        return None
    if half == MORNING and cursor.word == "at" and cursor.peek(1).number is None:
        return None
    return Meaning(periods=(half,), leans=True)


def period(cursor: Cursor) -> Period | None:
    return cursor.longest(_SET_PERIODS) or cursor.best((_part_of_day, _event))


def part_of_the_day(cursor: Cursor, frame: Frame) -> Meaning | None:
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


RULES = (part_of_the_day, half_of_a_day)
