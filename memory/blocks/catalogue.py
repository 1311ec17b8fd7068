"""Which blocks there are, how much each may hold, and which are in view."""

import unicodedata
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from memory.blocks.store import Block, BlockStore

CORE = ("current_state", "active_context", "bond_evolution")
# Long enough to still be there after a night's sleep.
LOADED_FOR = timedelta(hours=24)

Place = Literal["core", "pinned", "loaded", "archived"]


@dataclass(frozen=True)
class Limits:
    """Characters per block, and how many working blocks may be in view.

    With everything full, the defaults come to about 2,300 tokens of a model's prompt.
    """

    current_state: int = 200
    active_context: int = 400
    bond_evolution: int = 600
    working: int = 2000
    in_view: int = 4

    def of(self, label: str) -> int:
        return int(getattr(self, label)) if label in CORE else self.working


def label_of(name: str) -> str:
    """ "Mum's 70th!" is `mums_70th`. Any script will do."""
    folded = unicodedata.normalize("NFKC", name).casefold().replace("'", "").replace("’", "")
    # A variation selector counts as a mark, but belongs to the emoji before it.
    kept = (c if unicodedata.category(c)[0] in "LMN" and c != "\ufe0f" else " " for c in folded)
    return "_".join("".join(kept).split())


def find(store: BlockStore, label: str) -> Block | None:
    """A core block is there before anything has been stored for it."""
    return store.get(label) or (Block(label) if label in CORE else None)


def every_block(store: BlockStore) -> list[Block]:
    """The core blocks, then all the others by label, archived ones included."""
    stored = {block.label: block for block in store.all()}
    core = [stored.pop(label, Block(label)) for label in CORE]
    return core + [stored[label] for label in sorted(stored)]


def in_view(store: BlockStore, limits: Limits, now: datetime) -> list[Block]:
    """The working blocks in view: pinned ones first, and last the one that would leave soonest."""
    wanted = [b for b in every_block(store) if b.pinned or (b.loaded_until or now) > now]
    wanted.sort(key=lambda block: (block.pinned, block.loaded_until or now), reverse=True)
    return wanted[: limits.in_view]


def place_of(block: Block, shown: list[Block]) -> Place:
    if block.label in CORE:
        return "core"
    if all(other.label != block.label for other in shown):
        return "archived"
    return "pinned" if block.pinned else "loaded"
