"""An export: one JSON file with all that a home holds, a row to a line."""

import json
from collections.abc import Iterable, Iterator
from contextlib import closing
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from constellation import migrations
from constellation.data import backups, contents, export_text, portable_settings, rows
from constellation.home import Home
from constellation.version import __version__
from memory import backup, db
from memory.archive.sqlite import SqliteArchive
from memory.blocks.store import Edit
from memory.blocks.versions import replay
from memory.driver import add_search, sqlite
from memory.errors import PatternError
from memory.messages import History
from tools.decoding import decode
from tools.text import storable

MARK = "pattern_export"
# The shape of the file itself. The shape of its tables is `format`, which names a migration.
LAYOUT = 1
# A hundred messages a day for fifty years come to about half of this.
MAX_BYTES = 2**30


class Export(BaseModel):
    format: str
    exported_at: datetime
    settings: dict[str, Any] = {}
    left_out: list[str] = []
    drafts: dict[str, str] = {}
    last_ids: dict[str, int] = {}
    # Without the rows of the runs, which are still in the file.
    tables: dict[str, list[rows.Json]]
    runs: dict[str, export_text.Run] = {}


def text_of(home: Home, now: datetime) -> Iterator[str]:
    """In pieces, and of one moment, whatever a daemon writes meanwhile."""
    backups.require_database(home)
    settings, left_out = portable_settings.gathered(home)
    drafts = sorted(path for path in home.drafts.glob("*") if path.is_file())
    with backup.reading(home.database) as connection:
        head = {
            MARK: LAYOUT,
            "format": connection.execute("SELECT * FROM alembic_version").fetchone()[0],
            "made_by": f"Pattern {__version__}",
            "exported_at": now.isoformat("T", "seconds"),
            "settings": settings,
            "left_out": left_out,
            "drafts": {storable(d.name): decode(d.read_bytes(), "cp1252") for d in drafts},
            "last_ids": rows.last_ids(connection),
        }
        yield "{\n" + "".join(f'  "{key}": {_json(value)},\n' for key, value in head.items())
        tables = rows.tables(connection)
        history = _block_history(connection) if "block_edits" in tables else ()
        yield from _list("block_history", history, "  ")
        yield ',\n  "tables": {'
        for table in tables:
            yield "\n" if table == tables[0] else ",\n"
            yield from _list(table, rows.read(connection, table), "    ")
        yield "\n  }\n}\n"


def _list(name: str, items: Iterable[rows.Json], indent: str) -> Iterator[str]:
    yield f'{indent}"{name}": ['
    comma = ""
    for item in items:
        yield f"{comma}\n{indent}  {_json(item)}"
        comma = ","
    yield f"\n{indent}]" if comma else "]"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _block_history(connection: Any) -> Iterator[rows.Json]:
    """For people to read. An import takes the edits themselves, from `block_edits`."""
    found = connection.execute(
        'SELECT b.label, e.version, e.author, e.at, e.origin, e."update"'
        " FROM block_edits e JOIN blocks b ON b.id = e.block_id ORDER BY b.label, e.version"
    )
    for label, of_block in groupby(found, lambda row: row[0]):
        edits = [Edit(v, by, datetime.fromisoformat(at), o, u) for _, v, by, at, o, u in of_block]
        for edit, text in replay(edits):
            made = {"version": edit.version, "author": edit.author, "at": f"{edit.at.isoformat()}Z"}
            yield {"block": label, **made, "text": text}


def read(path: Path) -> Export:
    if path.stat().st_size > MAX_BYTES:
        raise unusable(path, f"it is over {MAX_BYTES >> 30} GB; move the home with a backup")
    if not export_text.mentions(path, MARK):
        raise unusable(path, "it isn't an export of Pattern's")
    try:
        found, runs = export_text.outline(path)
    except json.JSONDecodeError as error:
        raise unusable(path, f"it is cut short, or isn't JSON, at line {error.lineno}") from None
    except (RecursionError, ValueError):
        raise unusable(path, "it isn't an export of Pattern's") from None
    if not isinstance(found, dict) or MARK not in found:
        raise unusable(path, "it isn't an export of Pattern's")
    if not isinstance(found[MARK], int) or not isinstance(found.get("format"), str):
        raise unusable(path, f"its {MARK} or its format has been changed")
    if found[MARK] != LAYOUT or found.get("format") not in migrations.formats():
        maker = str(found.get("made_by", "another release"))[:40]
        raise newer(path, f"{str(found.get('format'))[:10]}, from {maker}")
    try:
        return Export.model_validate(found | {"runs": runs})
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise unusable(path, f"{where} is wrong ({first['msg'].lower()})") from None


def build(export: Export, path: Path, database: Path) -> None:
    """Make the database as it was in the export's own format, and migrate it from there."""
    migrations.migrate(database, to=export.format)
    given: dict[str, Iterable[rows.Json]] = {
        table: export_text.rows_of(path, export.runs.get(table), rest)
        for table, rest in export.tables.items()
    }
    with db.explained(database), closing(sqlite.connect(str(database))) as connection:
        add_search(connection)
        try:
            rows.load(connection, given, export.last_ids)
        except rows.BadRows as fault:
            raise unusable(path, str(fault)) from None
        connection.commit()
    migrations.migrate(database)
    with contents.opened(database, export.exported_at) as ctx:
        for searchable in (SqliteArchive(ctx.session), History(ctx.session)):
            searchable.drop_vectors()


def unusable(path: Path, reason: str) -> PatternError:
    return PatternError(f"{path} can't be used: {reason}. Nothing has changed.")


def newer(path: Path, its_format: str) -> PatternError:
    return PatternError(
        f"{path} has format {its_format}, and this Pattern ({__version__}) reads up to "
        f"{migrations.formats()[-1]}. Upgrade Pattern to bring it in. Nothing has changed."
    )
