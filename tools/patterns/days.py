"""Kinds of day, which patterns compare and plans wait for. Any feature may add one."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from tools.context import Context


@dataclass(frozen=True)
class DayKind:
    # Stored, so it never changes.
    name: str
    # Opens a sentence, in lower case: "on client days".
    label: str
    # A regular expression for how people say it, matched whole against their words.
    said: str
    # Which days were of this kind, from the first to the last, both included.
    days: Callable[[Context, date, date], set[date]]
    # The category of a pattern about it. None if it is only a cue for plans.
    category: str | None = None


DAY_KINDS: dict[str, DayKind] = {}


def day_kind(kind: DayKind) -> DayKind:
    DAY_KINDS[kind.name] = kind
    return kind
