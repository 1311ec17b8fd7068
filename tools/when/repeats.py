"""Rules for repeats and their limits: "every other Thursday", "until March", "except Sunday"."""

from dataclasses import replace

from tools.when import clocks, dates, days, holidays, lengths
from tools.when.cursor import Cursor, Lexicon
from tools.when.frame import Frame
from tools.when.meaning import Cadence, Clock, Day, Meaning, Period
from tools.when.periods import NIGHT, PARTS_OF_DAY, PLURAL_PARTS_OF_DAY, period
from tools.when.recurrence import LAST
from tools.when.wallclock import WEEKEND, WORKDAYS, Length
from tools.when.words import DETERMINERS, MONTHS, PLURAL_WEEKDAYS, WEEKDAYS, words

CANT_KEEP = "I can't keep that repeat; I can do ones like “every Monday” or “every 3 days”."

DAILY = Cadence("day")
_ADVERBS = Lexicon(
    {
        "hourly": Meaning(cadence=Cadence("minute", 60)),
        "half hourly": Meaning(cadence=Cadence("minute", 30)),
        "daily|everyday": Meaning(cadence=DAILY),
        "nightly": Meaning(cadence=DAILY, periods=(NIGHT,)),
        "weekly": Meaning(cadence=Cadence("week")),
        "fortnightly|biweekly|bi weekly": Meaning(cadence=Cadence("week", 2)),
        "monthly": Meaning(cadence=Cadence("month")),
        "bimonthly|bi monthly": Meaning(refusal=CANT_KEEP),
        "quarterly": Meaning(cadence=Cadence("month", 3)),
        "yearly|annually": Meaning(cadence=Cadence("year")),
    }
)
_PLURAL_SETS = Lexicon(
    {
        "weekdays|week days|workdays|work days|working days|business days|weeknights": WORKDAYS,
        "weekends": WEEKEND,
    }
)
_SINGULAR_SETS = Lexicon(
    {"weekday|week day|workday|work day|working day|business day": WORKDAYS, "weekend": WEEKEND}
)
_EXCEPT = ("except for", "except", "but not", "apart from", "other than", "excluding", "not", "but")
FIRST_WORDS = frozenset([*_ADVERBS.by_first_word, *_PLURAL_SETS.by_first_word, "every", "weekday"])

# With one of these close behind it, "every" speaks of time and not of "every door".
_TIME_NOUNS = frozenset(
    [*(name for name in lengths.UNITS if len(name) > 1), *WEEKDAYS, *PARTS_OF_DAY]
) | words("often moon payday holiday spring summer autumn fall winter term semester")
_BOUNDING_DAYS = (*dates.RULES, *days.RULES)


def _weekday_run(cursor: Cursor) -> tuple[int, ...] | None:
    """One weekday, "mon-fri" or "weekends"."""
    if named := cursor.longest(_PLURAL_SETS) or cursor.longest(_SINGULAR_SETS):
        return named
    first = cursor.lookup(WEEKDAYS) if cursor.word in WEEKDAYS else cursor.lookup(PLURAL_WEEKDAYS)
    if first is None:
        return None
    if cursor.peek(1).word in WEEKDAYS and cursor.take("-", "to", "through"):
        last = WEEKDAYS[cursor.advance().word]
        return tuple((first + step) % 7 for step in range((last - first) % 7 + 1))
    return (first,)


def _weekdays(cursor: Cursor) -> tuple[int, ...]:
    return tuple(sorted({day for run in cursor.series(_weekday_run) for day in run}))


def _in_month(cursor: Cursor) -> Cadence | None:
    """As in "the 1st and 15th", "the last Friday", "the end"."""
    cursor.take("the")
    if side := cursor.take("start", "beginning", "middle", "end"):
        return Cadence(positions=({"middle": 15, "end": LAST}.get(side, 1),))
    positions = tuple(cursor.series(days.position))
    if cursor.peek(-1).word == "last" and cursor.peek(-2).ordinal:
        return None  # "second last" is not the second and the last
    weekdays = (cursor.attempt(days.counted_weekdays) or ()) if positions else ()
    if not positions or 0 in positions or max(positions) > (5 if len(weekdays) == 1 else 31):
        return None
    if not weekdays:
        cursor.take("day")
    return Cadence(weekdays=weekdays, positions=positions)


def _paced(span: Length) -> Meaning:
    if span.roughly.total_seconds() < 60:
        return Meaning(refusal="The most often I can repeat something is once a minute.")
    if (span.months and (span.days or span.seconds)) or span.seconds % 60:
        return Meaning(refusal=CANT_KEEP)
    if span.months:
        years, months = divmod(span.months, 12)
        return Meaning(cadence=Cadence("month", span.months) if months else Cadence("year", years))
    if span.seconds:
        return Meaning(cadence=Cadence("minute", int(span.roughly.total_seconds() // 60)))
    weeks, odd_days = divmod(span.days, 7)
    return Meaning(cadence=Cadence("day", span.days) if odd_days else Cadence("week", weeks))


def _multiplier(cursor: Cursor) -> int:
    if cursor.take("other", "alternate"):
        return 2
    cursor.take("single")
    following = cursor.peek(1).word
    counts_units = following in lengths.UNITS or following in WEEKDAYS or following == "weekend"
    if counts_units and cursor.peek().ordinal:
        return cursor.ordinal() or 1
    return (cursor.number(1) or 1) if following in PLURAL_WEEKDAYS else 1


def _every_length(cursor: Cursor, frame: Frame) -> Meaning | None:
    span = None if cursor.word == "few" else lengths.length(cursor)
    return _paced(span) if span else None


def _every_unit(cursor: Cursor, frame: Frame) -> Meaning | None:
    count = _multiplier(cursor)
    if weekdays := _weekdays(cursor):
        cadence = Cadence("week", count, weekdays) if count > 1 else Cadence(weekdays=weekdays)
        return Meaning(cadence=cadence)
    if periods := cursor.series(period):
        return Meaning(cadence=Cadence("day", count), periods=tuple(periods))
    unit = Length(months=3) if cursor.take("quarter") else cursor.lookup(lengths.UNITS)
    if unit is None:
        return None
    if unit.months == 1 and cursor.take("end"):
        return Meaning(cadence=Cadence("month", count, positions=(LAST,)))
    meaning = _paced(Length(unit.months * count, unit.days * count, unit.seconds * count))
    return replace(meaning, on_the_hour=True) if cursor.phrase("on the hour") else meaning


def _every_position(cursor: Cursor, frame: Frame) -> Meaning | None:
    cadence = _in_month(cursor)
    if cadence is None:
        return None
    if not cursor.phrase("of the month", "of every month", "of month", "in the month"):
        # "Every second Tuesday" is fortnightly, and "every 3rd day" is every three days.
        a_pace = cursor.peek(-1).word == "day" or (cadence.weekdays and cadence.positions == (2,))
        if a_pace or not (cadence.weekdays or cursor.at_pause):
            return None
    return Meaning(cadence=replace(cadence, unit="month"))


def _every_date(cursor: Cursor, frame: Frame) -> Meaning | None:
    found = cursor.best((dates.full_date, holidays.holiday), frame)
    return found and replace(found, cadence=Cadence("year"))


def every(cursor: Cursor, frame: Frame) -> Meaning | None:
    if cursor.word == "alternate":
        return _every_unit(cursor, frame)
    requested = cursor.expected and (cursor.index > 0 or cursor.lenient)
    if not cursor.take("every"):
        return None
    if found := cursor.best((_every_position, _every_unit, _every_length, _every_date), frame):
        return found
    about_time = any(cursor.peek(ahead).word in _TIME_NOUNS for ahead in range(2)) or (
        cursor.peek().number and any(cursor.peek(ahead).word in _TIME_NOUNS for ahead in (2, 3))
    )
    return Meaning(refusal=CANT_KEEP) if requested or about_time or cursor.word in MONTHS else None


def monthly(cursor: Cursor, frame: Frame) -> Meaning | None:
    """As in "the 30th of every month", "last day of the month", "the 1st and 15th"."""
    cadence = _in_month(cursor)
    if cadence is None:
        return None
    if cursor.peek(1).word == "every" and cursor.take("of", "in"):
        cursor.advance()
        pace = cursor.best((_every_unit, _every_length), frame)
        if pace and pace.cadence and pace.cadence.unit == "month":
            return Meaning(cadence=replace(cadence, unit="month", every=pace.cadence.every))
        return Meaning(refusal=CANT_KEEP)
    several = len(cadence.positions) > 1
    by_rule = cadence.weekdays or cursor.peek(-1).word == "day"
    if (by_rule or several) and cursor.phrase("of the month", "of month"):
        return Meaning(cadence=replace(cadence, unit="month"))
    if (several or cursor.peek(-1).word == "day") and cursor.word != "of":
        return Meaning(cadence=cadence, leans=not (several and cursor.intro and cursor.at_pause))
    return None


def adverb(cursor: Cursor, frame: Frame) -> Meaning | None:
    """As in "daily" or "a weekly reminder", but not "the weekly review"."""
    described = cursor.peek(-1).word in DETERMINERS
    meaning = cursor.longest(_ADVERBS)
    if meaning is None or cursor.word in ("reminder", "alarm", "nudge"):
        return meaning
    clear = cursor.at_pause_or_number or (cursor.expected and cursor.index > 1)
    return meaning if clear and not described else None


def listed_weekdays(cursor: Cursor, frame: Frame) -> Meaning | None:
    """As in "weekdays", "mondays", "mon wed fri"."""
    described = cursor.peek(-1).word in DETERMINERS
    leans = bool(cursor.take("from"))  # "away from Monday to Friday" happens once
    start = cursor.index
    weekdays = _weekdays(cursor)
    if not weekdays or described:
        return None
    last = cursor.peek(-1).word
    if part := cursor.lookup(PLURAL_PARTS_OF_DAY):
        return Meaning(cadence=Cadence(weekdays=weekdays), periods=(part,))
    plural = last in PLURAL_WEEKDAYS or last.endswith(("days", "ends", "nights"))
    several = cursor.index - start > 1 and last in WEEKDAYS
    clear = cursor.at_pause or cursor.expected or cursor.intro or cursor.peek().digits
    if not (several or (plural and clear)):
        return None
    periods: tuple[Period, ...] = (NIGHT,) if last == "weeknights" else ()
    return Meaning(cadence=Cadence(weekdays=weekdays), periods=periods, leans=leans)


def plural_periods(cursor: Cursor, frame: Frame) -> Meaning | None:
    """As in "in the mornings"."""
    introduced = cursor.phrase("in the")
    periods = cursor.series(lambda cursor: cursor.lookup(PLURAL_PARTS_OF_DAY))
    if not periods or not (introduced or cursor.expected):
        return None
    return Meaning(cadence=DAILY, periods=tuple(periods))


def frequency(cursor: Cursor, frame: Frame) -> Meaning | None:
    """As in "twice a day", "once a week", or the total in "5 times"."""
    count = cursor.lookup({"once": 1, "twice": 2, "thrice": 3})
    if count is None:
        count = cursor.number(1)
        if count is None or not cursor.take("times", "x"):
            return None
    found = cursor.longest(_ADVERBS)
    if found is None and cursor.take("a", "an", "per", "every", "/"):
        found = cursor.best((_every_unit, _every_length), frame)
        if found is None:
            return None
    if found is None:
        return Meaning(count=count) if count > 1 and cursor.at_pause else None
    return replace(found, times_each=count) if count > 1 else found


def exception(cursor: Cursor, frame: Frame) -> Meaning | None:
    if not cursor.phrase(*_EXCEPT):
        return None
    cursor.take("on", "at")
    cursor.take("the")
    weekdays = _weekdays(cursor)
    return Meaning(skipped=weekdays) if weekdays else None


def _bounding_day(cursor: Cursor, frame: Frame, intro: str) -> Meaning | None:
    outer, cursor.intro = cursor.intro, intro
    cursor.take("on", "from")
    found = cursor.best(_BOUNDING_DAYS, frame)
    cursor.intro = outer
    return found if found and (found.day or found.stretch) else None


def starting(cursor: Cursor, frame: Frame) -> Meaning | None:
    opener = cursor.take("starting", "beginning", "from", "commencing") or cursor.phrase("as of")
    if not opener:
        return None
    if opener != "from" and cursor.take("now"):
        return Meaning(starts=Day.fixed(frame.now.date(), is_today=True), leans=True)
    if opener != "from" and (later := cursor.attempt(lengths.from_now, frame)):
        return later
    found = cursor.attempt(_bounding_day, frame, "starting")
    # "The email from Monday" is not a start, but "every day from Monday" is.
    leans = opener == "from"
    if found is None:
        hour = clocks.clock(cursor)
        clear = hour is not None and (hour[1] or cursor.at_pause)
        return Meaning(clocks=(hour[0],), leans=leans) if hour and clear else None
    day = Day.fixed(found.stretch.first) if found.stretch else found.day
    cursor.take("onwards", "onward")
    until = cursor.attempt(_last_day, frame)
    return Meaning(starts=day, until=until, periods=found.periods, leans=leans)


def _last_day(cursor: Cursor, frame: Frame) -> Day | None:
    found = _bounding_day(cursor, frame, "until") if cursor.take("to", "-") else None
    return found.day if found else None


def ending(cursor: Cursor, frame: Frame) -> Meaning | None:
    opener = cursor.take("until", "through", "ending") or cursor.phrase("up to", "up until")
    if not opener:
        return None
    found = cursor.attempt(_bounding_day, frame, "until")
    if found is None:
        clock = clocks.clock(cursor)
        return Meaning(until_clock=clock[0]) if clock and (clock[1] or cursor.at_pause) else None
    if found.stretch:
        last = found.stretch.last if opener == "through" else found.stretch.first
        return Meaning(until=Day.fixed(last))
    return Meaning(until=found.day, until_clock=cursor.attempt(_closing_hour))


def _closing_hour(cursor: Cursor) -> Clock | None:
    introduced = cursor.take("at")
    found = clocks.clock(cursor)
    return found[0] if found and (found[1] or (introduced and cursor.at_pause)) else None


def lasting(cursor: Cursor, frame: Frame) -> Meaning | None:
    """As in "for 10 days", "for the next week", "for the rest of the month"."""
    if not cursor.take("for"):
        return None
    if cursor.phrase("the rest of"):
        if cursor.phrase("the day", "today"):
            return Meaning(until=Day.fixed(frame.now.date()))
        stretch = days.named_stretch(cursor, frame)
        return Meaning(until=Day.fixed(stretch.last)) if stretch else None
    following = cursor.phrase("the next")
    span = cursor.attempt(lengths.length) or (cursor.lookup(lengths.UNITS) if following else None)
    return Meaning(lasting=span) if span else None


RULES = (
    *(every, monthly, adverb, listed_weekdays, plural_periods, frequency),
    *(exception, starting, ending, lasting),
)
