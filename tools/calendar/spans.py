"""Takes an event's length out of its words: "2-4pm", "from 9 to 5", "for two hours"."""

import re
from datetime import timedelta

from tools.when import read_duration

_CLOCK = r"(\d{1,2})(?:[:.]([0-5]\d))?\s*([ap]m)?"
_RANGE = re.compile(
    rf"(\b(?:from|at|between)\s+)?(?<![\d/:.-])\b{_CLOCK}\s*(-|–|to|until|till?|and)\s*{_CLOCK}"
    r"(?![\w/:-])(?!\s*(?:of\s+)?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|people))",
    re.IGNORECASE,
)
_FOR = re.compile(
    r",?\s+(?:for|lasting)\s+((?:\S+\s+){0,4}?\S*(?:hours?|hrs?|\dh\d*|minutes|mins?)"
    r"(?: and a half)?)\b",
    re.IGNORECASE,
)
_ARTICLE = re.compile(r"^(?:an?|some)\s+|\s+(?:is|are|starts)$", re.IGNORECASE)
_HALF_DAY = 12 * 60
# An event with a bare hour is by day or in the evening, and seldom starts before this.
_EARLIEST_HOUR = 8


def without_length(text: str) -> tuple[str, timedelta]:
    """The words with only the start left in them, and the length, which is zero if none is said."""
    for found in _RANGE.finditer(text):
        opener, hour, minute, half, link, end_hour, end_minute, end_half = found.groups()
        is_marked = half or end_half or minute or end_minute
        is_between = (opener or "").lower().startswith("between")
        # "At 10 to 5" is one time, and "1 to 1" is a kind of meeting.
        is_a_range = is_marked or link in "-–" or (opener and not opener.lower().startswith("at"))
        if (
            not is_a_range
            or (link.lower() == "and") != is_between
            or (hour == end_hour and not is_marked)
        ):
            continue
        if max(int(hour), int(end_hour)) > 23:
            continue
        start, end = _minutes(hour, minute, half), _minutes(end_hour, end_minute, end_half)
        is_exact = bool(half) or int(hour) > 12 or hour.startswith("0")
        end_is_exact = bool(end_half) or int(end_hour) > 12
        lasts = (end - start) % (2 * _HALF_DAY if is_exact and end_is_exact else _HALF_DAY)
        if not is_exact and end_is_exact:
            start = (end - lasts) % (2 * _HALF_DAY)
        elif not is_exact and int(hour) < _EARLIEST_HOUR:
            start += _HALF_DAY
        at = f"at {start // 60 % 12 or 12}:{start % 60:02}{'am' if start < _HALF_DAY else 'pm'}"
        return f"{text[: found.start()]}{at}{text[found.end() :]}", timedelta(minutes=lasts)
    if (said := _FOR.search(text)) and (span := read_duration(said[1])):
        return text[: said.start()] + text[said.end() :], span
    return text, timedelta()


def _minutes(hour: str, minute: str | None, half: str | None) -> int:
    hours = int(hour) % 12 + 12 * (half.lower() == "pm") if half else int(hour)
    return hours * 60 + int(minute or 0)


def as_title(subject: str) -> str:
    return _ARTICLE.sub("", subject)
