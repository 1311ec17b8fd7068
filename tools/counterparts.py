"""Lets a feature say who a meeting is with, and what is open with them."""

from collections.abc import Callable
from dataclasses import dataclass, field

from tools.context import Context


@dataclass(frozen=True)
class Counterpart:
    name: str
    # Whole sentences, with their dates.
    open: list[str] = field(default_factory=list)


# It is given a meeting's title and its guests.
Source = Callable[[Context, str], list[Counterpart]]

SOURCES: list[Source] = []


def source(find: Source) -> Source:
    SOURCES.append(find)
    return find
