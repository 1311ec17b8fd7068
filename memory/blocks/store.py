"""What a place to keep blocks must offer. `contract.py` checks one."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Protocol

# What agents may do to a block's text. The person may always do anything.
Access = Literal["open", "append-only", "read-only"]


@dataclass(frozen=True)
class Block:
    """A block as it is now. Version 0 is the empty text before any edit."""

    label: str
    text: str = ""
    version: int = 0
    # Who made the last edit, and when.
    author: str | None = None
    edited_at: datetime | None = None
    # None on a core block, which has always been there.
    created_at: datetime | None = None
    access: Access = "open"
    pinned: bool = False
    loaded_until: datetime | None = None


@dataclass(frozen=True)
class Edit:
    """One step in a block's history. A store needn't understand `update`."""

    version: int
    author: str
    at: datetime
    # The updates from this version up to `version` give the text.
    origin: int
    update: bytes


class BlockStore(Protocol):
    """Used from one thread. Instants are aware, and may come back in any zone."""

    def all(self) -> list[Block]:
        """Every block, in any order."""

    def get(self, label: str) -> Block | None: ...

    def put(self, block: Block, edits: Sequence[Edit] = ()) -> None:
        """Keep a block and some of its edits, in place of any with that label and version."""

    def delete(self, label: str) -> None:
        """Remove a block and its edits, if there is one."""

    def edits(self, label: str, first: int, last: int) -> list[Edit]:
        """The edits from one version to another, both included, oldest first."""

    def version_at(self, label: str, instant: datetime) -> int:
        """The highest version made at or before an instant, or 0."""
