"""Reads what is said about a period: its subject, its length, its check-ins, its real end."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from tools.when import Frame, ImpossibleTime, on_day, read, read_duration
from tools.words import gist, words

# Often enough to feel like company, and seldom enough to get something done in between.
USUAL_CHECK = timedelta(minutes=15)

_JOIN = r"(?:^|[\s,;.]+)(?:(?:and|but|so|can you|could you|please|pls|just)\s+)*"
_NO_CHECKS = re.compile(
    _JOIN + r"(?:no|without|(?:with\s+)?no|don['’]?t)\s+check[- ]?(?:ins?|on me)(?: on me)?\b", re.I
)
_CHECKS = re.compile(
    _JOIN + r"(?:(?:with\s+)?check[- ]?ins|check(?:ing)?[- ]?(?:in(?: on me| with me)?|on me)"
    r"(?!\s+(?:for|at|to)\b)|keep me (?:company|on track|honest|accountable)"
    r"|(?:body[- ]?double|sit|stay) (?:with )?me)\b"
    r"(?:\s+(?:every|each|in)\s+(?P<every>[^,;.]+?)(?=$|[,;.]|\s+(?:for|until|till|and)\b))?",
    re.I,
)
_END = re.compile(r"(?:^|[\s,]+)(?:(for)(?: the next| like| about)?|until|till|til)\s+", re.I)
_NOW = re.compile(
    r"(?:^|[\s,]+)(?:(?:right |for )?now|rn|again|today|instead|next|please"
    r"|for (?:a (?:bit|while)|real))$",
    re.I,
)
_LINK = re.compile(r"^(?:on|for|to|with|while i(?:['’]?m)?|as i)(?:\s+|$)", re.I)
_WORK = re.compile(r"^(?:work(?:ing)?|focus(?:s?ing)?)(?:\s+on\s+|$)", re.I)
_ROUGHLY = re.compile(
    r"\b(?:about|around|roughly|probably|maybe|like|i think|i guess|or so|at|by|only|ish)\b"
    r"|(?<=[\dm])-?ish\b|[~?]",
    re.I,
)
_YESTERDAY = re.compile(r"\b(?:last(?= night)|yesterday)\b", re.I)
_HALF_OF_DAY = {"morning": "am", "afternoon": "pm", "evening": "pm", "night": ""}
_PART = re.compile(r"\b(?:in the |this |that )?(morning|afternoon|evening|night)\b", re.I)
_SETTLED = re.compile(r"(?<![a-z])[ap]\.?m\b|noon|midday|midnight|\b(?:0\d|1[3-9]|2\d):", re.I)


@dataclass(frozen=True)
class Request:
    title: str
    ends_at: datetime | None
    # Zero if they asked for no check-ins, None if they didn't say.
    check_every: timedelta | None


def parse(text: str, frame: Frame) -> Request:
    """As in "the essay for 40 min, check in every 10"."""
    every = None
    if found := _NO_CHECKS.search(text) or _CHECKS.search(text):
        asked = found.groupdict().get("every")
        every = (asked and span(asked)) or USUAL_CHECK if found.re is _CHECKS else timedelta()
        text = text[: found.start()] + text[found.end() :]
    title, ends_at = _without_end(_tidy(text), frame)
    title = _WORK.sub("", _LINK.sub("", _tidy(title)))
    return Request(title, ends_at, every)


def span(text: str) -> timedelta | None:
    """A length of time, which after "every" or "the next" may be a bare "hour"."""
    with suppress(ImpossibleTime):
        return read_duration(f"an {text}" if text.lower() == "hour" else text)
    return None


def _tidy(text: str) -> str:
    while (shorter := _NOW.sub("", text.strip(" ,;:.!"))) != text:
        text = shorter
    return text


def _without_end(text: str, frame: Frame) -> tuple[str, datetime | None]:
    if length := span(text):
        return "", frame.instant + length
    for found in _END.finditer(text):
        rest = text[found.end() :]
        # The length comes last, or else before the subject: "for an hour on the report".
        when, *subject = re.split(r"\s+(?:on|while i)\s+|,\s*", rest, maxsplit=1)
        if at := _end(when, frame, is_length=bool(found[1])):
            return " ".join([text[: found.start()], *subject]), at
    # "The essay, 25 min" has its unit; "chapter 3" is all title.
    said = text.split()
    for cut in range(max(1, len(said) - 3), len(said)):
        tail = " ".join(said[cut:])
        if re.fullmatch(r"\d+ ?[hm][a-z]*", tail) and (length := span(tail)):
            return " ".join(said[:cut]), frame.instant + length
    return text, None


def _end(text: str, frame: Frame, *, is_length: bool) -> datetime | None:
    if is_length:
        return frame.instant + length if (length := span(text)) else None
    with suppress(ImpossibleTime):
        if (when := read(text, frame)) and when.at and not when.repeat:
            return when.at.astimezone(UTC)
    return None


def stop_time(text: str, started_at: datetime, frame: Frame) -> datetime | None:
    """When a period ended, from "about 6", "after an hour" or "20 minutes ago".

    The time grammar looks ahead, so it is asked from where the period began. The answer may
    still lie in the future, which the caller must refuse.
    """
    text = " ".join(_ROUGHLY.sub(" ", _YESTERDAY.sub(" ", text)).split()).strip(" ,.!")
    said = words(text)
    if said in (["now"], ["just", "now"], ["right", "now"]):
        return frame.instant
    if not gist(text) or said[0] in ("in", "tomorrow", "next", "tonight"):
        return None
    if said[-1] == "ago":
        return frame.instant - length if (length := span(text[:-3])) else None
    worked = re.sub(r"^(?:after|for)\s+|\s+in$", "", text, flags=re.I)
    is_an_hour = len(said) == 1 and not re.search(r"\d[hm]", text) and _clock(text, frame)
    if not is_an_hour and (length := span(worked)):
        return started_at + length
    text = _PART.sub(lambda part: _HALF_OF_DAY[part[1].lower()], text)
    named = _clock(text, replace(frame, instant=started_at))
    if named is None:
        return None
    clocks = {named.time()}
    if not _SETTLED.search(text):
        clocks.add(named.time().replace(hour=(named.hour + 12) % 24))
    first = started_at.astimezone(frame.zone).date()
    days = (first, first + timedelta(days=1))
    turns = (on_day(day, clock, frame).astimezone(UTC) for day in days for clock in clocks)
    return min(at for at in turns if at >= started_at.replace(second=0, microsecond=0))


def _clock(text: str, frame: Frame) -> datetime | None:
    with suppress(ImpossibleTime):
        when = read(f"at {text}", frame) or read(text, frame)
        if when and when.at and not when.repeat and not when.offset:
            return when.at.astimezone(frame.zone)
    return None
