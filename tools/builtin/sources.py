"""Lets a feature's own rows be found by `search`. It registers them in its `searching.py`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from memory.archive.store import NOTE, Entry
from tools.areas import Area
from tools.context import Context

# Gives every entry that might match. A feature with many rows narrows them to those that
# contain one of the fragments, which are in lower case; one with few ignores them.
Entries = Callable[[Context, list[str]], Iterable[Entry]]


@dataclass(frozen=True)
class Source:
    entries: Entries
    # Comes before a quotation, with the entry's own in place of {day} and {title}.
    lead_in: str
    area: Area


SOURCES: dict[str, Source] = {}
# Each gives other wordings of a question that nothing answered: "Jo" for "my sister".
REWORDINGS: list[Callable[[Context, str], Iterable[str]]] = []


def source(kind: str, *, lead_in: str, area: Area = "messages") -> Callable[[Entries], Entries]:
    def register(entries: Entries) -> Entries:
        SOURCES[kind] = Source(entries, lead_in, area)
        return entries

    return register


def area_of(kind: str) -> Area:
    """Insights and summaries are made from messages, so they are as private."""
    return SOURCES[kind].area if kind in SOURCES else "notes" if kind == NOTE else "messages"
