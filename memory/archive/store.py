"""What the archive asks of its storage. Ranking and wording are built on top of this."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

PERSON = "person"
NOTE = "note"
INSIGHT = "insight"


@dataclass(frozen=True)
class Entry:
    """One thing that a search can find."""

    kind: str
    text: str
    at: datetime
    # PERSON, or an agent's name.
    author: str = PERSON
    # 0 until it is stored.
    id: int = 0
    tags: tuple[str, ...] = ()
    # For an imported note: the name and heading that it stood under, and its file.
    title: str = ""
    origin: str = ""
    # The turn that wrote it.
    turn_id: int | None = None
    # For a message, the things that it was about; for a summary, its sources. Such as "task:3".
    about: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.id}"

    @property
    def labelled_text(self) -> str:
        """All that is searched."""
        return "\n".join(filter(None, (self.title, self.text, *self.tags)))


@dataclass(frozen=True)
class Filter:
    """Which entries count. A field that is None lets everything through."""

    kind: str | None = None
    author: str | None = None
    since: datetime | None = None
    # The first instant that is left out.
    until: datetime | None = None
    tag: str | None = None
    origin: str | None = None
    text: str | None = None
    ids: tuple[int, ...] | None = None

    def admits(self, entry: Entry) -> bool:
        return (
            self.kind in (None, entry.kind)
            and self.author in (None, entry.author)
            and (self.since is None or entry.at >= self.since)
            and (self.until is None or entry.at < self.until)
            and (self.tag is None or self.tag in entry.tags)
            and self.origin in (None, entry.origin)
            and self.text in (None, entry.text)
            and (self.ids is None or entry.id in self.ids)
        )


@dataclass(frozen=True)
class Space:
    """Vectors can be compared only within one of these."""

    model: str
    dimensions: int


@dataclass(frozen=True)
class Embedding:
    model: str
    values: Sequence[float]

    @property
    def space(self) -> Space:
        return Space(self.model, len(self.values))


class Searchable(Protocol):
    """Entries that can be looked up by their words and by their meaning.

    A word is matched whole against `labelled_text`, in any case. It may be an emoji, or
    characters from within unspaced text such as Chinese. No word is ever read as syntax.
    """

    def listed(self, where: Filter, limit: int | None = None) -> list[Entry]:
        """The newest first."""

    def count(self, where: Filter) -> int: ...

    def frequency(self, words: Sequence[str]) -> int:
        """How many entries hold any of the words."""

    def with_words(self, words: Sequence[str], where: Filter, limit: int) -> list[Entry]:
        """Entries that hold any of the words, those with more and rarer ones first."""

    def nearest(self, query: Embedding, where: Filter, limit: int) -> list[Entry]:
        """Roughly the closest in meaning. None at all for a query from another space."""

    def similarities(self, query: Embedding, ids: Sequence[int]) -> dict[int, float]:
        """The cosine for each of these entries that has a vector in the query's space."""

    def space(self) -> Space | None:
        """That of every vector held."""

    def unembedded(self, limit: int) -> list[Entry]:
        """Entries that wait for a vector, the last added first."""

    def put_vector(self, entry: Entry, embedding: Embedding) -> None:
        """Do nothing if the entry has changed or gone. A new space displaces all other vectors."""

    def drop_vectors(self) -> None:
        """Make every entry wait for a vector again."""


class ArchiveStore(Searchable, Protocol):
    """Where notes and insights are kept. `contract.CHECKS` tests an implementation."""

    def put(self, entry: Entry) -> Entry:
        """Store an entry under its id, in place of any that has it, and with no vector yet.

        One with no id gets the next: ids count up by one and are never given out twice, so
        entries with adjacent ids were written one after the other.
        """

    def remove(self, entry_id: int) -> None:
        """Leave nothing of it, in any index. An unknown id is no error."""
