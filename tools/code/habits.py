"""A habit, and what a reading of a folder finds."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Habit:
    language: str
    # Such as "catch_os_error_then_ignore".
    name: str
    category: str
    # How sure the category is, from 0 to 1.
    confidence: float
    snippet: str
    # Such as "src/app.py:12".
    place: str = ""
    # How many files have the shape.
    files: int = 1


@dataclass(frozen=True)
class Survey:
    language: str
    habits: list[Habit]
    # How many files met each fate, such as "read" or "generated".
    fates: dict[str, int]


def parts(code: str) -> list[str]:
    """The words inside identifiers: "parseHTTPHeader" has parse, http and header."""
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*", code)]
