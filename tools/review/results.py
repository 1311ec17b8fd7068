"""What a review holds. The client reads these too, so they import nothing."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class Worked:
    client: str
    minutes: int


@dataclass(frozen=True)
class Energy:
    days: list[str]
    # Each time of day, with its level on each of `days`: from 1 to 5, or None.
    rows: list[tuple[str, list[float | None]]]
    caption: str


@dataclass(frozen=True)
class Guess:
    title: str
    guess_minutes: int
    actual_minutes: int


@dataclass(frozen=True)
class Nudged:
    about: str
    acted_on: int
    helps: bool


@dataclass(frozen=True)
class Noticed:
    id: int
    state: str
    text: str
    evidence: list[str]


@dataclass(frozen=True)
class Review:
    # Both days are included.
    first: date
    last: date
    title: str
    opening: str
    done: list[str]
    # The wins that no list holds, a sentence each.
    also: list[str]
    hours: list[Worked]
    energy: Energy | None
    guesses: list[Guess]
    nudges: list[Nudged]
    plans: list[str]
    pattern: Noticed | None
