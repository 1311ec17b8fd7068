"""Lets a feature's own rows be found by `search`. It registers them in its `searching.py`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from memory.archive.store import Entry
from tools.context import Context

# Gives every entry that might match. A feature with many rows narrows them to those that
# contain one of the fragments, which are in lower case; one with few ignores them.
Entries = Callable[[Context, list[str]], Iterable[Entry]]


@dataclass(frozen=True)
class Source:
    entries: Entries
    # Comes before a quotation, with the entry's own in place of {day} and {title}.
    lead_in: str


SOURCES: dict[str, Source] = {}
# Each gives other wordings of a question that nothing answered: "Jo" for "my sister".
REWORDINGS: list[Callable[[Context, str], Iterable[str]]] = []


def source(kind: str, *, lead_in: str) -> Callable[[Entries], Entries]:
    def register(entries: Entries) -> Entries:
        SOURCES[kind] = Source(entries, lead_in)
        return entries

    return register
