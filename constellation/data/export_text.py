"""Reads an export's JSON with its rows left on the disk, since in memory they take ten times more.

That needs a row to a line, as Pattern writes them. In any other layout the file is read whole.
"""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from constellation.data.rows import Json
from tools.decoding import decode

_TABLES = re.compile(rb'  "tables": \{\r?\n')
_TABLE = re.compile(rb'    "(\w+)": \[\r?\n')
_CHUNK = 2**20


@dataclass(frozen=True)
class Run:
    """The first rows of a table."""

    offset: int
    lines: int


def mentions(path: Path, word: str) -> bool:
    """In any encoding. Without holding the file, which may be another program's and huge."""
    with path.open("rb") as file:
        last = b""
        while chunk := file.read(_CHUNK):
            if word.encode() in (seen := last + chunk.replace(b"\0", b"")):
                return True
            last = seen[-len(word) :]
    return False


def outline(path: Path) -> tuple[Any, dict[str, Run]]:
    """The JSON without the rows of the runs. Raises as `json.loads` does, with the right line."""
    kept, runs, is_in_tables = bytearray(), {}, False
    with path.open("rb") as file:
        while line := file.readline():
            kept += line
            is_in_tables = is_in_tables or bool(_TABLES.fullmatch(line))
            if is_in_tables and (table := _TABLE.fullmatch(line)):
                run = runs[table[1].decode()] = _run_from(file)
                kept += b"\n" * run.lines
    return json.loads(decode(bytes(kept), "cp1252"), strict=False), runs


def rows_of(path: Path, run: Run | None, rest: Iterable[Json]) -> Iterator[Json]:
    if run:
        with path.open("rb") as file:
            file.seek(run.offset)
            yield from (_row(line) or {} for line in islice(file, run.lines))
    yield from rest


def _run_from(file: BinaryIO) -> Run:
    start = end = file.tell()
    lines = 0
    while _row(line := file.readline()):
        end, lines = end + len(line), lines + 1
    file.seek(end)
    return Run(start, lines)


def _row(line: bytes) -> Json | None:
    """None unless it is a whole row, with a comma after it."""
    if (line := line.strip()).startswith(b"{") and line.endswith(b"},"):
        with suppress(ValueError):
            return dict(json.loads(line[:-1].decode()))
    return None
