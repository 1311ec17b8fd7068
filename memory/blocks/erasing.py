"""Takes words, or a whole block, out of the present and the past alike.

Words match in any case and with any spacing, unless they come as a pattern.
`Database.scrub` must follow the commit.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from memory.blocks import versions
from memory.blocks.catalogue import CORE
from memory.blocks.document import Document
from memory.blocks.store import Block, BlockStore, Edit
from memory.errors import PatternError

Words = str | re.Pattern[str]


def holding(store: BlockStore, words: Words) -> list[str]:
    """The labels of the blocks that hold these words, or ever did."""
    pattern = _pattern(words)
    return sorted(b.label for b in store.all() if any(_documents_with(store, b, pattern)))


def erase(store: BlockStore, words: Words) -> list[str]:
    """Remove the words from every version of every block, and give the labels that had them.

    Each version keeps its number, author and time, so rollback and undo still work.
    """
    pattern = _pattern(words)
    labels = []
    for block in store.all():
        edits: list[Edit] = []
        for steps in _documents_with(store, block, pattern):
            fresh = Document()
            edits += [replace(e, update=fresh.become(_without(pattern, text))) for e, text in steps]
        if edits:
            store.put(replace(block, text=_without(pattern, block.text)), edits)
            labels.append(block.label)
    return sorted(labels)


def delete(store: BlockStore, label: str) -> None:
    """Remove a working block with its history."""
    if label in CORE:
        raise PatternError(f"{label} is a core block, so it can be emptied but not deleted.")
    store.delete(label)


def _documents_with(
    store: BlockStore, block: Block, pattern: re.Pattern[str]
) -> Iterator[list[tuple[Edit, str]]]:
    """The edits and texts of each of a block's documents in which the pattern ever stood."""
    version = block.version
    while edits := versions.leading_to(store, block.label, version):
        steps = list(versions.replay(edits))
        if any(pattern.search(text) for _, text in steps):
            yield steps
        version = edits[0].version - 1


def _pattern(words: Words) -> re.Pattern[str]:
    if not isinstance(words, str):
        return words
    never = "(?!)"
    return re.compile(r"\s+".join(map(re.escape, words.split())) or never, re.IGNORECASE)


def _without(pattern: re.Pattern[str], text: str) -> str:
    # What closes over a gap may spell the words again.
    while pattern.search(text):
        lines = pattern.sub("\0", text).split("\n")
        kept = (line for line in lines if "\0" not in line or line.strip("\0 \t"))
        text = "\n".join(kept).replace(" \0 ", " ").replace("\0", "").rstrip()
    return text
