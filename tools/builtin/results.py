"""What the archive's operations give back."""

from dataclasses import dataclass
from datetime import datetime

from memory.archive.store import Entry
from tools.areas import Area
from tools.builtin.sources import area_of
from tools.context import Context


@dataclass(frozen=True)
class Hit:
    kind: str
    id: int
    text: str
    at: datetime
    author: str
    tags: tuple[str, ...]
    title: str
    origin: str
    about: tuple[str, ...]

    @property
    def area(self) -> Area:
        return area_of(self.kind)

    @classmethod
    def of(cls, ctx: Context, entry: Entry) -> "Hit":
        return cls(
            *(entry.kind, entry.id, entry.text, ctx.local(entry.at), entry.author),
            *(entry.tags, entry.title, entry.origin, entry.about),
        )


@dataclass(frozen=True)
class Found:
    hits: list[Hit]
    # False if only words were compared.
    by_meaning: bool
    # Nothing answered the question, and the hit only came closest.
    is_guess: bool = False


@dataclass(frozen=True)
class Notes:
    notes: list[Hit]
    # How many there are, listed or not.
    total: int

    @classmethod
    def of(cls, ctx: Context, notes: list[Entry], total: int | None = None) -> "Notes":
        return cls([Hit.of(ctx, note) for note in notes], len(notes) if total is None else total)


@dataclass(frozen=True)
class Kept:
    id: int


@dataclass(frozen=True)
class Deleted:
    ids: list[int]
