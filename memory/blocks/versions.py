"""A block's history: adding a version, and getting any earlier one back."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from memory.blocks.document import Document
from memory.blocks.store import Block, BlockStore, Edit

# A document slows with every edit it has ever had, so a fresh one takes over after this many.
# Any version is then at most this many updates away, which replay in about a millisecond.
EDITS_PER_DOCUMENT = 100


def record(store: BlockStore, block: Block, text: str, author: str, at: datetime) -> Block:
    """Make `text` the next version, and give the block as it then is."""
    version = block.version + 1
    edits = leading_to(store, block.label, block.version)
    if len(edits) >= EDITS_PER_DOCUMENT:
        edits = []
    update = Document(edit.update for edit in edits).become(text)
    block = replace(block, text=text, version=version, author=author, edited_at=at)
    store.put(block, [Edit(version, author, at, version - len(edits), update)])
    return block


def text_at(store: BlockStore, label: str, version: int) -> str:
    return Document(edit.update for edit in leading_to(store, label, version)).text


def leading_to(store: BlockStore, label: str, version: int) -> list[Edit]:
    """The edits that make up one version."""
    found = store.edits(label, version, version)
    return store.edits(label, found[0].origin, version) if found else []


def replay(edits: list[Edit]) -> Iterator[tuple[Edit, str]]:
    """Each edit with the text that it left. The first must be its own origin."""
    document = Document()
    for edit in edits:
        if edit.origin == edit.version:
            document = Document()
        document.absorb(edit.update)
        yield edit, document.text
