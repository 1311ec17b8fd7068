"""Rules for warnings ahead of an event: "an hour before", "the night before"."""

from tools.when import clocks
from tools.when.cursor import Cursor
from tools.when.frame import Frame
from tools.when.lengths import HOUR, UNITS, length, term
from tools.when.meaning import Clock, Meaning, TimedLead
from tools.when.periods import PARTS_OF_DAY
from tools.when.wallclock import Length

_IN_ADVANCE = ("in advance", "in advanced", "advance")
_AHEAD = ("before", "beforehand", "ahead of time", "ahead of", "ahead", "early", "earlier")


def leads(cursor: Cursor, frame: Frame) -> Meaning | None:
    """As in "the day before and 10 min before", or "a week and a day ahead"."""
    groups = cursor.series(_group)
    return Meaning(leads=tuple(span for group in groups for span in group)) if groups else None


def _group(cursor: Cursor) -> list[Length] | None:
    cursor.take("again")
    endings = _IN_ADVANCE if cursor.take("in") else (*_AHEAD, *_IN_ADVANCE, "prior to", "prior")
    spans = cursor.series(_length)
    if not spans or not cursor.phrase(*endings):
        return None
    last = spans[-1]
    if last.days and not (last.months or last.seconds) and (clock := cursor.attempt(_its_hour)):
        period = last.period if isinstance(last, TimedLead) else None
        spans[-1] = TimedLead(days=last.days, period=period, clock=clock)
    return spans


def _its_hour(cursor: Cursor) -> Clock | None:
    """The 6 of "the day before at 6" is the warning's, not the event's."""
    found = clocks.clock(cursor) if cursor.take("at") else None
    return found[0] if found else None


def _length(cursor: Cursor) -> Length | None:
    asked = cursor.peek(-1).word in ("me", "") and cursor.word in ("night", "day", "week")
    article = cursor.take("the")
    if (article or asked) and cursor.word != "eve" and (period := cursor.lookup(PARTS_OF_DAY)):
        # In "the night before bed" and "the morning before work", nothing is counted back.
        daily = cursor.peek(1).word in ("bed", "bedtime", "work", "school", "i", "breakfast")
        return None if daily else TimedLead(days=1, period=period)
    if article or asked:
        return UNITS.get(cursor.take("day", "week", "month", "hour"))
    start = cursor.index
    first = cursor.attempt(term)
    if first and cursor.word in ("and", ",") and first[1] != HOUR:
        return first[0]  # "a day and an hour before" is two warnings
    if first and cursor.word in ("and", ",") and cursor.tokens[start].word == "an":
        return first[0]
    cursor.index = start
    return length(cursor)


RULES = (leads,)
