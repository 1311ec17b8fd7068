"""Deadlines: finding one in a title, and putting one into words."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from tools.when import Frame, ImpossibleTime, day_name, read

_MARK = re.compile(
    r"[\s,(]+(?:(?:(?:which|that|it)(?:['’]?s|\s+is)|is|are)\s+)?"
    r"(?:due(?:\s+(?:by|on|for))?|deadline(?:\s+is|:)?|by|before|no\s+later\s+than)\s+",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Deadline:
    # The title without it.
    title: str
    day: date
    # The time as it was typed.
    words: str


def deadline_in(title: str, frame: Frame) -> Deadline | None:
    """The deadline that ends a title: "send the form by friday", "essay, due the 15th"."""
    for mark in _MARK.finditer(title):
        rest, words = title[: mark.start()].strip(), title[mark.end() :].strip(" .,!)")
        # "Before Friday" leaves until Thursday.
        words = f"before {words}" if mark[0].strip().lower() == "before" else words
        if rest and (day := day_of(words, frame)):
            return Deadline(rest, day, words)
    return None


def day_of(words: str, frame: Frame) -> date | None:
    """The day that some words name, unless it has gone by."""
    with suppress(ImpossibleTime):
        if (when := read(words, frame)) and not when.repeat:
            day = frame.day_of(when.at) if when.at else when.day
            return day if day and day >= frame.today else None
    return None


def due_words(day: date, frame: Frame) -> str:
    """Completes "it …": "is due Fri 5 Mar, in 3 days"."""
    days, name = (day - frame.today).days, day_name(day, frame)
    if days < 0:
        return f"was pencilled in for {name}"
    if days < 2:
        return f"is due {'tomorrow' if days else 'today'}, {name}"
    return f"is due {name}, in {days} days"
