"""Change a time that is already set, keeping whatever the new words leave unsaid."""

from dataclasses import replace
from datetime import datetime, timedelta

from tools.when import hours, lengths
from tools.when.cursor import Cursor, Lexicon
from tools.when.frame import Frame
from tools.when.meaning import Clock, Day, Meaning, When
from tools.when.reading import resolve, trimmed, whole_meaning, within_the_calendar
from tools.when.resolve import with_leads
from tools.when.tokens import Token
from tools.when.wallclock import DAY, elapsed, is_after, on_day, weekday_from

_MOVES_BEFORE = Lexicon(
    {"by|+|back|back by|later by|another|an extra": 1, "-|earlier by|forward|forward by": -1}
)
_MOVES_AFTER = Lexicon({"later|more|longer|after that": 1, "earlier|sooner|less": -1})
_HALVES = Lexicon({"am|a m|in the morning": 0, "pm|p m|in the evening|in the afternoon": 12})


def amend(text: str, previous: datetime, frame: Frame) -> When | None:
    """Read the whole text as a change to `previous`. The answer always has `at`."""
    tokens = trimmed(text)
    previous = previous.astimezone(frame.zone)
    with within_the_calendar():
        when = _nudged(tokens, previous, frame) or _other_half(tokens, previous, frame)
        if when is None and (meaning := whole_meaning(_without_same(tokens), frame)):
            when = _restated(meaning, previous, frame)
    if when is None or when.at is None:
        return None
    return replace(when, spans=((tokens[0].start, tokens[-1].end),))


def _without_same(tokens: list[Token]) -> list[Token]:
    """Drop the "same time" of "same time tomorrow", which goes without saying."""
    said = [token.word for token in tokens]
    if said[:2] == ["same", "time"]:
        return tokens[2:]
    return tokens[:-2] if said[-2:] == ["same", "time"] else tokens


def _nudged(tokens: list[Token], previous: datetime, frame: Frame) -> When | None:
    """As in "an hour later", "30 min earlier", "by an hour", "10 more minutes"."""
    cursor = Cursor(tokens, lenient=True)
    adds = any(token.word in ("more", "another") for token in tokens)
    before = cursor.longest(_MOVES_BEFORE) if cursor.peek(1).word not in lengths.UNITS else None
    span = lengths.length(cursor)
    direction = cursor.longest(_MOVES_AFTER) or before or adds
    if span is None or not direction or not cursor.done:
        return None
    start = frame.instant if adds and is_after(frame.instant, previous) else previous
    return When(at=(span if direction > 0 else -span).after(start, frame.zone))


def _other_half(tokens: list[Token], previous: datetime, frame: Frame) -> When | None:
    cursor = Cursor(tokens, lenient=True)
    half = cursor.longest(_HALVES)
    if half is None or not cursor.done:
        return None
    clock = previous.time().replace(hour=previous.hour % 12 + half)
    if len(tokens) > 2 and not hours.SMALL_HOURS_END <= clock.hour < 22:
        return None  # "in the morning" doesn't turn 3 pm into 3 am
    at = on_day(previous.date(), clock, frame)
    if not is_after(at, frame.instant):
        at = on_day(max(previous.date() + DAY, frame.now.date()), clock, frame)
    return When(at=at)


def _restated(meaning: Meaning, previous: datetime, frame: Frame) -> When | None:
    has_time = meaning.clocks or meaning.periods
    has_day = meaning.day or meaning.stretch or meaning.starts or meaning.offset
    if meaning.leads and not meaning.names_a_time:
        return with_leads(When(at=previous), meaning, frame)
    if meaning.cadence and meaning.cadence.unit == "minute":
        return resolve(meaning, frame)
    if meaning.cadence and not has_day and is_after(previous, frame.instant):
        # "Weekly" repeats the day that is set; "every Monday" names its own.
        names_days = meaning.cadence.weekdays or meaning.cadence.positions
        if not names_days:
            meaning = replace(meaning, starts=Day.fixed(previous.date()))
    if has_time and not has_day and not meaning.cadence:
        return _on_the_same_day(meaning, previous, frame)
    if meaning.stretch and not meaning.day and not meaning.cadence:
        first = meaning.stretch.first
        if meaning.stretch.last - first < timedelta(weeks=1):
            day = Day.fixed(weekday_from(first, previous.weekday()))
            meaning = replace(meaning, stretch=None, day=day)
    if not has_time and not (meaning.offset and not meaning.day):
        kept = Clock(previous.hour, previous.minute, previous.second, settled=True)
        meaning = replace(meaning, clocks=(kept,))
    return resolve(meaning, frame)


def _on_the_same_day(meaning: Meaning, previous: datetime, frame: Frame) -> When | None:
    day = frame.day_of(previous)
    if len(meaning.clocks) != 1 or meaning.zone or meaning.shift:
        when = resolve(replace(meaning, day=Day.fixed(day)), frame)
        return (
            when
            if when and when.at and is_after(when.at, frame.instant)
            else resolve(meaning, frame)
        )
    night_ends = hours.since_midnight(frame.day_starts)
    options = hours.readings(meaning.clocks[0], meaning.periods[0] if meaning.periods else None)
    moments = [
        hours.moment(day, option + DAY if option < night_ends else option, frame.zone)
        for option in options
    ]

    def gap(at: datetime) -> timedelta:
        return abs(elapsed(previous, at))

    sensible = [
        at
        for at in moments
        if is_after(at, frame.instant)
        and (len(moments) == 1 or at.hour >= hours.SMALL_HOURS_END or gap(at) <= hours.SOON)
    ]
    when = resolve(meaning, frame)
    return replace(when, at=min(sensible, key=gap)) if when and sensible else when
