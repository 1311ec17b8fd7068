"""Brings the archive into line with files of notes. Running it twice changes nothing."""

from dataclasses import dataclass

from memory.archive.indexed import checksum
from memory.archive.store import NOTE, Entry, Filter
from tools.builtin.documents import Document
from tools.builtin.operations.keeping import tags_for
from tools.context import Context
from tools.operation import operation
from tools.reply import count
from tools.text import printable


@dataclass(frozen=True)
class Imported:
    added: int
    # Passages that the archive held already.
    known: int
    # Notes from an earlier import that their file no longer has.
    removed: int


@operation("recall.import", writes=True, intent="note.add")
def import_documents(ctx: Context, documents: list[Document]) -> Imported:
    """Keep each passage as a note, unless it is kept already."""
    added = known = removed = 0
    for document in documents:
        origin = printable(document.origin)
        if origin and document.checksums is not None:
            removed += _remove_others(ctx, origin, set(document.checksums))
        at = min(document.at, ctx.now) if document.at.tzinfo else ctx.now
        for passage in document.passages:
            text, title = printable(passage.text), printable(passage.title)
            if any(twin.title == title for twin in ctx.archive.listed(Filter(text=text))):
                known += 1
            elif text.strip():
                tags = tags_for(text, document.tags)
                ctx.archive.put(Entry(NOTE, text, at, ctx.actor, 0, tags, title, origin))
                added += 1
    ctx.say(f"Imported {count(added, 'note')}.")
    return Imported(added, known, removed)


def _remove_others(ctx: Context, origin: str, checksums: set[int]) -> int:
    # A note that has a turn was corrected here, so it is no longer the file's to remove.
    imported = [old for old in ctx.archive.listed(Filter(origin=origin)) if old.turn_id is None]
    gone = [old for old in imported if checksum(old.text) not in checksums]
    for old in gone:
        ctx.archive.remove(old.id)
    return len(gone)
