"""One transaction's use of a program's own store, which no SQLite rollback reaches."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, cast

from memory.archive.store import ArchiveStore, Entry, Filter
from memory.blocks.store import Block, BlockStore, Edit

if TYPE_CHECKING:
    from memory.store import MemoryStore

Repairs = list[Callable[[], object]]


class Supplied:
    """Passes each write on, and keeps how to take it back. A rehearsal's writes are dropped."""

    def __init__(self, store: "MemoryStore", *, is_rehearsal: bool) -> None:
        self._repairs: Repairs = []
        self.blocks = cast("BlockStore", _Blocks(store.blocks, self._repairs, is_rehearsal))
        self.archive = cast("ArchiveStore", _Archive(store.archive, self._repairs, is_rehearsal))

    @property
    def has_written(self) -> bool:
        return bool(self._repairs)

    def take_back(self, keep: int = 0) -> None:
        """Reverse all but the first `keep` writes, the newest first."""
        while len(self._repairs) > keep:
            self._repairs.pop()()

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        earlier = len(self._repairs)
        try:
            yield
        except Exception:
            self.take_back(earlier)
            raise


class _Blocks:
    def __init__(self, store: BlockStore, repairs: Repairs, is_rehearsal: bool) -> None:
        self._store, self._repairs, self._is_rehearsal = store, repairs, is_rehearsal

    def __getattr__(self, name: str) -> Any:
        return getattr(self._store, name)

    def put(self, block: Block, edits: Sequence[Edit] = ()) -> None:
        if not self._is_rehearsal:
            first = min((edit.version for edit in edits), default=None)
            self._prepare(block.label, first)
            self._store.put(block, edits)

    def delete(self, label: str) -> None:
        if not self._is_rehearsal:
            self._prepare(label, 1)
            self._store.delete(label)

    def _prepare(self, label: str, first: int | None) -> None:
        """`first` is the earliest version that the coming write touches, if it touches any."""
        store = self._store
        before = store.get(label)
        touched = store.edits(label, first, before.version) if before and first else []

        def repair() -> None:
            if before is None:
                store.delete(label)
            elif first is None:
                store.put(before)
            else:
                # Only deleting the block removes an edit.
                untouched = store.edits(label, 1, first - 1)
                store.delete(label)
                store.put(before, [*untouched, *touched])

        self._repairs.append(repair)


class _Archive:
    """Vectors pass straight through, since storing one twice changes nothing."""

    def __init__(self, store: ArchiveStore, repairs: Repairs, is_rehearsal: bool) -> None:
        self._store, self._repairs, self._is_rehearsal = store, repairs, is_rehearsal

    def __getattr__(self, name: str) -> Any:
        return getattr(self._store, name)

    def put(self, entry: Entry) -> Entry:
        if self._is_rehearsal:
            return entry
        self._prepare(entry.id)
        kept = self._store.put(entry)
        self._repairs.append(lambda: self._store.remove(kept.id))
        return kept

    def remove(self, entry_id: int) -> None:
        if not self._is_rehearsal:
            self._prepare(entry_id)
            self._store.remove(entry_id)

    def _prepare(self, entry_id: int) -> None:
        if entry_id and (before := self._store.listed(Filter(ids=(entry_id,)))):
            self._repairs.append(lambda: self._store.put(before[0]))
