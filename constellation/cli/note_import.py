"""`pattern memory import`."""

import codecs
import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from constellation import one_shot
from constellation.channels.terminal.text import print_note
from constellation.home import Home
from memory.errors import PatternError
from tools.commands import json_option

if TYPE_CHECKING:
    from tools.builtin.documents import Document

# One transaction of an import. It fits in a request, and holds up no reminder for long.
PASSAGES_A_CALL = 60


def _known_encoding(_ctx: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    try:
        b"a".decode(name or "utf-8", errors="replace")
    except (LookupError, UnicodeError):
        raise click.BadParameter(f"{name!r} isn't an encoding, such as cp1251.") from None
    return name and codecs.lookup(name).name


@click.command("import")
@click.argument("place", metavar="FOLDER", type=click.Path(exists=True, path_type=Path))
@click.option("--encoding", callback=_known_encoding, help="That of files that aren't Unicode.")
@click.option("--prune", is_flag=True, help="Remove the notes of files that are gone.")
@json_option
def import_notes(place: Path, encoding: str | None, prune: bool, as_json: bool) -> None:
    """Import a folder of Markdown or text notes, or one file.

    Run it again to take in what has changed. Exits with 1 if a file had to be passed over.
    """
    from constellation import note_files
    from tools.reply import count

    listing = note_files.list_files(place)
    if len(listing.files) > note_files.MAX_FILES:
        raise PatternError(f"{place} has over {note_files.MAX_FILES:,} files: import it in parts.")
    if not listing.files and not prune:
        raise PatternError(f"{place} has no files that end in {', '.join(note_files.SUFFIXES)}.")
    faults = [f"Passed over {folder}: it can't be opened." for folder in listing.closed_folders]
    totals = Counter(files=0, added=0, known=0, removed=0)

    def documents() -> Iterator["Document"]:
        for path in _with_progress(listing.files):
            try:
                yield note_files.read_file(path, encoding)
                totals["files"] += 1
            except note_files.Unreadable as reason:
                faults.append(f"Passed over {path}: {reason}.")

    one_shot.call_each(Home.find(), "recall.import", _batches(documents()), totals.update)
    if place.is_dir():
        totals["removed"] += _see_to_strays(place, prune)
    for fault in faults:
        print_note(fault)
    if listing.others:
        print_note(f"Left out {count(listing.others, 'file')} of other types.")
    sentence = f"Imported {count(totals['added'], 'note')} from {count(totals['files'], 'file')}."
    if totals["known"]:
        sentence += f" Already kept: {totals['known']}."
    if totals["removed"]:
        sentence += f" Removed, since their files no longer have them: {totals['removed']}."
    click.echo(json.dumps({**totals, "passed_over": len(faults)}) if as_json else sentence)
    sys.exit(1 if faults else 0)


def _see_to_strays(folder: Path, prune: bool) -> int:
    """Remove or else mention the notes whose files are gone, and give how many were removed."""
    from tools.reply import count
    from tools.text import printable, storable

    args = {"folder": printable(storable(str(folder.resolve()))), "remove": prune}
    strays = one_shot.call(Home.find(), "recall.strays", args, seen=False).reply.actions[0].result
    if strays["notes"] and not prune:
        names = ", ".join(strays["names"]) + ", …" * (strays["files"] > len(strays["names"]))
        print_note(
            f"Kept {count(strays['notes'], 'note')} from {count(strays['files'], 'file')} "
            f"no longer there ({names}); --prune removes such notes."
        )
    return int(strays["notes"]) if prune else 0


def _with_progress(files: list[Path]) -> Iterator[Path]:
    """A bar on a terminal, and elsewhere a line for each tenth."""
    if sys.stderr.isatty():
        with click.progressbar(files, label="Importing", show_pos=True, file=sys.stderr) as bar:
            yield from bar
        return
    for done, path in enumerate(files, 1):
        yield path
        if done * 10 // len(files) > (done - 1) * 10 // len(files):
            print_note(f"Read {done} of {len(files)} files.")


def _batches(documents: Iterable["Document"]) -> Iterator[dict[str, Any]]:
    batch: list[dict[str, Any]] = []
    size = 0
    for document in documents:
        # An emptied file is sent too, so that its old notes go.
        for start in range(0, len(document.passages) or 1, PASSAGES_A_CALL):
            part = replace(
                document,
                passages=document.passages[start : start + PASSAGES_A_CALL],
                checksums=None if start else document.checksums,
            )
            if batch and size + len(part.passages) > PASSAGES_A_CALL:
                yield {"documents": batch}
                batch, size = [], 0
            batch.append(asdict(part) | {"at": part.at.isoformat()})
            size += len(part.passages) or 1
    if batch:
        yield {"documents": batch}
