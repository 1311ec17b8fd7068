"""Reads a copy of the database, so that recovering the real one is left to the daemon."""

import shutil
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from memory.driver import add_search, sqlite
from tests.faults.ledger import WORD

# Each word index, and the rows whose text it should hold.
INDEXED = {
    "entries_words": "SELECT id, text FROM entries",
    "messages_words": "SELECT id, text FROM messages WHERE standing != 'echo'",
}


@contextmanager
def copy_of(database):
    with tempfile.TemporaryDirectory() as folder:
        for end in ("", "-wal"):
            if (file := Path(f"{database}{end}")).exists():
                shutil.copy(file, Path(folder, f"copy{end}"))
        with closing(sqlite.connect(str(Path(folder, "copy")), isolation_level=None)) as copy:
            add_search(copy)
            yield copy


def damage(database):
    """All that is wrong with the file."""
    try:
        with copy_of(database) as copy:
            return list(_damage(copy))
    except sqlite.DatabaseError as error:
        return [str(error)]


def _damage(copy):
    yield from (line for (line,) in copy.execute("PRAGMA integrity_check") if line != "ok")
    yield from (f"an orphan in {row[0]}" for row in copy.execute("PRAGMA foreign_key_check"))
    # A kill during the first migration leaves no tables.
    tables = {name for (name,) in copy.execute("SELECT name FROM sqlite_master")}
    for index in tables & set(INDEXED):
        copy.execute(f"INSERT INTO {index} ({index}) VALUES ('integrity-check')")
        # The index keeps no text of its own, so SQLite can't compare it with the rows.
        rows = dict(copy.execute(INDEXED[index]))
        named = {id_ for id_, text in rows.items() if WORD.search(text)}
        if {id_ for (id_,) in copy.execute(f"SELECT rowid FROM {index}")} != set(rows):
            yield f"{index} and its table hold different rows"
        elif named - {id_ for (id_,) in copy.execute(f"SELECT rowid FROM {index}('zq*')")}:
            yield f"{index} doesn't find a row by its words"
