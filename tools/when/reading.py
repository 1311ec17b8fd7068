"""The ways in: find a time in a sentence, or read a text that is nothing but one."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta

from tools.when import lengths
from tools.when.choice import choose
from tools.when.corrections import corrected
from tools.when.cursor import Cursor
from tools.when.errors import ImpossibleTime
from tools.when.frame import Frame
from tools.when.hours import cued_hours
from tools.when.meaning import Meaning, When
from tools.when.possessives import dated_by_owners
from tools.when.resolve import one_off, with_leads
from tools.when.scan import Phrase, scan
from tools.when.schedule import repeating, several_times
from tools.when.tokens import Token, tokenize
from tools.when.words import words

# Further off than a lifetime is a slip of the thumb.
MOST_YEARS = 200

_OPENING_FILLER = words('um uh oh ok okay maybe say like actually until to , . " “')
_CLOSING_FILLER = words('please pls plz thanks maybe then instead , . ! ? " ”')
_TOO_FAR = "That is too far away for me to keep."


def find(text: str, frame: Frame) -> When | None:
    """The time in a sentence that says when to act, and the sentence without it."""
    tokens = tokenize(text)
    with within_the_calendar():
        meaning, phrases = choose(_phrases(tokens, frame), tokens, frame)
        when = resolve(meaning, frame, cued_hours(t.word for t in tokens)) if phrases else None
    if when is None:
        return None
    places = sorted(place for each in phrases for place in ((each.start, each.end), *each.apart))
    spans = tuple((tokens[start].start, tokens[end - 1].end) for start, end in places)
    return replace(when, spans=spans, rest=_without(text, spans))


def read(text: str, frame: Frame) -> When | None:
    """A text that is all one time phrase, such as an answer to "When?"."""
    tokens = trimmed(text)
    with within_the_calendar():
        meaning = whole_meaning(tokens, frame)
        when = resolve(meaning, frame) if meaning else None
    return when and replace(when, spans=((tokens[0].start, tokens[-1].end),))


def read_duration(text: str) -> timedelta | None:
    """A text that is all one length of time. A bare number is minutes."""
    if any(token.word == "until" for token in tokenize(text)):
        # "Until 11" is an hour on the clock.
        return None
    cursor = Cursor(trimmed(text), lenient=True)
    cursor.take("for")
    cursor.take("about", "around")
    with within_the_calendar():
        if span := cursor.best((lengths.length, lengths.bare_minutes)):
            cursor.phrase("more", "long", "or so", "ish")
            if cursor.done:
                return span.roughly
        cursor.index = 0
        minutes = lengths.amount(cursor) if cursor.peek().number is not None else None
        return timedelta(minutes=minutes) if minutes is not None and cursor.done else None


def _phrases(tokens: list[Token], frame: Frame, *, lenient: bool = False) -> list[Phrase]:
    found = dated_by_owners(scan(tokens, frame, lenient=lenient), tokens, frame)
    return corrected(found, tokens, frame)


def trimmed(text: str) -> list[Token]:
    tokens = tokenize(text)
    while tokens and tokens[-1].word in _CLOSING_FILLER:
        tokens.pop()
    for index, token in enumerate(tokens):
        is_a_fraction = token.word == "." and tokens[index + 1].digits
        if token.word not in _OPENING_FILLER or is_a_fraction:
            return tokens[index:]
    return []


def whole_meaning(tokens: list[Token], frame: Frame) -> Meaning | None:
    phrases = _phrases(tokens, frame, lenient=True)
    if phrases and phrases[0].start == 0 and phrases[0].meaning.refusal:
        raise ImpossibleTime(phrases[0].meaning.refusal)
    if len(phrases) != 1 or (phrases[0].start, phrases[0].end) != (0, len(tokens)):
        return None
    meaning = phrases[0].meaning
    return None if meaning.leans and meaning.stretch and not meaning.day else meaning


def resolve(meaning: Meaning, frame: Frame, cued: range = range(0)) -> When | None:
    if meaning.refusal:
        raise ImpossibleTime(meaning.refusal)
    when: When | None
    if meaning.cadence:
        when = repeating(meaning, frame, cued)
    elif len(meaning.clocks) > 1 or len(meaning.periods) > 1:
        when = several_times(meaning, frame, cued)
    elif meaning.names_a_time:
        when = one_off(meaning, frame, cued)
    else:
        when = When() if meaning.leads else None
    if when is None:
        return None
    named = when.at or when.day
    if named and abs(named.year - frame.now.year) > MOST_YEARS:
        raise ImpossibleTime(_TOO_FAR)
    return with_leads(when, meaning, frame)


@contextmanager
def within_the_calendar() -> Iterator[None]:
    try:
        yield
    except OverflowError:
        raise ImpossibleTime(_TOO_FAR) from None


def _without(text: str, spans: tuple[tuple[int, int], ...]) -> str:
    """Cut the spans out, and close each gap without leaving stray marks."""
    for start, end in reversed(spans):
        left, right = text[:start].rstrip(" \t"), text[end:].lstrip(" \t")
        if left[-1:] + right[:1] in ("()", "[]"):
            left, right = left[:-1].rstrip(), right[1:].lstrip()
        if not left.strip():
            right = right.lstrip(",;:.-–— ")
        elif left[-1] == "," and right[:1] == ",":
            left, right = left[:-1], right[1:].lstrip()
        elif re.match(r"[,;.!?]|$", right):
            left = left.rstrip(",;:-–— ")
        text = left + ("" if re.match(r"[,;:.!?)\n]|$", right) else " ") + right
    return text.strip()
