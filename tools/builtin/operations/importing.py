"""Brings the archive into line with files of notes. Running it twice changes nothing."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from memory.archive.indexed import checksum
from memory.archive.store import NOTE, Entry, Filter
from tools.builtin.documents import Document
from tools.builtin.operations.keeping import tags_for
from tools.context import Context
from tools.operation import operation
from tools.reply import count
from tools.text import printable

NAMES_GIVEN = 5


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
            twins = ctx.archive.listed(Filter(text=text))
            same = [twin for twin in twins if twin.title == title]
            if moved := next(
                (t for t in same or twins if t.origin != origin and _is_gone(t.origin)), None
            ):
                # The file was renamed or moved, and its notes follow it.
                ctx.archive.put(replace(moved, title=title, origin=origin))
                known += 1
            elif same:
                known += 1
            elif text.strip():
                tags = tags_for(text, document.tags)
                ctx.archive.put(Entry(NOTE, text, at, ctx.actor, 0, tags, title, origin))
                added += 1
    ctx.say(f"Imported {count(added, 'note')}.")
    return Imported(added, known, removed)


@dataclass(frozen=True)
class Strays:
    notes: int
    files: int
    # The first few.
    names: list[str]


@operation("recall.strays", writes=True, intent="note.remove")
def strays(ctx: Context, folder: str, remove: bool = False) -> Strays:
    """The notes from files in a folder that are gone. They may be the only copy, so they stay."""
    inside = str(Path(folder) / "_")[:-1]
    notes = ctx.archive.listed(Filter(kind=NOTE))
    imported = [note for note in notes if note.origin.startswith(inside) and note.turn_id is None]
    sizes = Counter(note.origin for note in imported)
    gone = set(filter(_is_gone, sizes))
    for note in imported if remove else ():
        if note.origin in gone:
            ctx.archive.remove(note.id)
    total = sum(sizes[origin] for origin in gone)
    ctx.say(f"{'Removed' if remove else 'Kept'} {count(total, 'note')} from files that are gone.")
    return Strays(total, len(gone), [Path(origin).name for origin in sorted(gone)[:NAMES_GIVEN]])


def _is_gone(origin: str) -> bool:
    """A file that can't be looked at may still be there."""
    try:
        Path(origin).stat()
    except (OSError, ValueError) as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def _remove_others(ctx: Context, origin: str, checksums: set[int]) -> int:
    # A note that has a turn was corrected here, so it is no longer the file's to remove.
    imported = [old for old in ctx.archive.listed(Filter(origin=origin)) if old.turn_id is None]
    gone = [old for old in imported if checksum(old.text) not in checksums]
    for old in gone:
        ctx.archive.remove(old.id)
    return len(gone)
