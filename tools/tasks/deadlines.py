"""Deadlines: finding one in a title, and putting one into words."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from tools.when import Frame, ImpossibleTime, day_name, read
from tools.words import is_past_tense, words

_MARK = re.compile(
    r"[\s,(]+(?:(?:(?:which|that|it)(?:['’]?s|\s+is)|is|are)\s+)?"
    r"(?:due(?:\s+(?:by|on|for))?|deadline(?:\s+is|:)?|by|before|no\s+later\s+than)\s+",
    re.IGNORECASE,
)
# After these, "today" tells which thing is meant, and not when to do it: "notes from today".
_OF_A_THING = frozenset("about after earlier for from of since than till to until".split())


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
        rest, said = title[: mark.start()].strip(), title[mark.end() :].strip(" .,!)")
        # "Before Friday" leaves until Thursday.
        said = f"before {said}" if mark[0].strip().lower() == "before" else said
        if rest and (day := day_of(said, frame)):
            return Deadline(rest, day, said)
    return _for_today(title, frame)


def _for_today(title: str, frame: Frame) -> Deadline | None:
    """Left in the title, "today" would still say so next week."""
    rest, _, last = title.rstrip(" .,!").rpartition(" ")
    before = words(rest)
    if last.lower() != "today" or not before or before[-1] in _OF_A_THING:
        return None
    if "what" in before or any(map(is_past_tense, before[-2:])):
        return None
    return Deadline(rest.rstrip(" ,"), frame.today, last)


def day_of(said: str, frame: Frame) -> date | None:
    """The day that some words name, unless it has gone by."""
    with suppress(ImpossibleTime):
        if (when := read(said, frame)) and not when.repeat:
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
