"""Tells a backup from an export from anything else, by how the file begins."""

from pathlib import Path
from typing import Literal

from tools.decoding import decode

# Enough to tell the encoding by.
_LOOKED_AT_BYTES = 4096


def kind_of(path: Path) -> Literal["backup", "export", "other"]:
    with path.open("rb") as file:
        start = file.read(_LOOKED_AT_BYTES)
    if start.startswith(b"SQLite format 3\0"):
        return "backup"
    text = decode(start, "cp1252").lstrip()
    return "export" if text.startswith("{") and not text.startswith("{\\rtf") else "other"
