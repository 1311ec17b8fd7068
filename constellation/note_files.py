"""Finds the files of notes in a folder, and reads them as any editor may have saved them."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from tools.builtin.documents import Document, read_document
from tools.decoding import UnknownEncoding, decode
from tools.text import UnusableText, clean, storable

SUFFIXES = (".md", ".markdown", ".mdown", ".txt", ".text")
# How RTF, PDF and Word files begin.
FORMATTED = (b"{\\rtf", b"%PDF", b"PK\x03\x04")
# A long novel. Anything larger is a log or an export, and would drown the notes.
MAX_FILE_BYTES = 2_000_000
# More than this is a home folder or a source tree, named by mistake.
MAX_FILES = 50_000


class Unreadable(Exception):
    """Its text says why a file was passed over."""


@dataclass(frozen=True)
class Listing:
    files: list[Path]
    # How many files are of some other type.
    others: int
    closed_folders: list[Path]


def list_files(place: Path) -> Listing:
    """Leaves out what is hidden, such as `.obsidian` and `.trash`. Stops past `MAX_FILES`."""
    if not place.is_dir():
        return Listing([place], 0, [])
    files: list[Path] = []
    closed: list[Path] = []
    others = 0
    for path in _walk(place, closed):
        if path.suffix.lower() in SUFFIXES:
            files.append(path)
        else:
            others += 1
        if len(files) > MAX_FILES:
            break
    return Listing(files, others, closed)


def _walk(top: Path, closed: list[Path]) -> Iterator[Path]:
    """A level at a time, since `os.walk` recurses."""
    waiting = [top]
    while waiting:
        level = os.walk(waiting.pop(), onerror=lambda e: closed.append(Path(e.filename)))
        for folder, inner, names in islice(level, 1):
            shown = (n for n in inner if not n.startswith(".") and n != "node_modules")
            below = (Path(folder, name) for name in sorted(shown, reverse=True))
            waiting += (path for path in below if not path.is_symlink())
            yield from (Path(folder, name) for name in sorted(names) if not name.startswith("."))


def read_file(path: Path, encoding: str | None = None) -> Document:
    """`encoding` is for a file that isn't Unicode. Raises `Unreadable`."""
    try:
        if not path.is_file():
            raise Unreadable("it isn't an ordinary file")
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
        modified = datetime.fromtimestamp(max(path.stat().st_mtime, 0), UTC)
    except OSError as error:
        raise Unreadable(f"it can't be read ({error.strerror})") from error
    if len(raw) > MAX_FILE_BYTES:
        raise Unreadable(f"it is larger than {MAX_FILE_BYTES // 10**6} MB; split it into parts")
    if raw.startswith(FORMATTED):
        raise Unreadable("it is a formatted document; save it as plain text")
    try:
        text = clean(decode(raw, encoding), MAX_FILE_BYTES)
    except UnknownEncoding as error:
        raise Unreadable("it isn't UTF-8; name its encoding, as in --encoding gb18030") from error
    except UnusableText as error:
        raise Unreadable("it holds binary data, not text") from error
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    return read_document(storable(str(path.resolve())), storable(path.stem), text, modified)
