"""Fits jobs into the gaps between fixed things. Pure: spans in, spans out."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

# Nobody goes straight from one thing into the next.
BREATHER = timedelta(minutes=10)


@dataclass(frozen=True)
class Block:
    start: datetime
    end: datetime
    text: str


def gaps(start: datetime, end: datetime, taken: Sequence[Block]) -> list[tuple[datetime, datetime]]:
    """The free stretches, each a breather away from what is on either side."""
    found = []
    for block in sorted(taken, key=lambda each: each.start):
        found.append((start, min(end, block.start - BREATHER)))
        start = max(start, block.end + BREATHER)
    return [(first, last) for first, last in (*found, (start, end)) if first < last]


def place(
    text: str, length: timedelta, start: datetime, end: datetime, taken: Sequence[Block]
) -> Block | None:
    """The job in the first gap that holds it whole."""
    for first, last in gaps(start, end, taken):
        if last - first >= length:
            return Block(first, first + length, text)
    return None


def longest_gap(start: datetime, end: datetime, taken: Sequence[Block]) -> timedelta:
    return max((last - first for first, last in gaps(start, end, taken)), default=timedelta(0))
