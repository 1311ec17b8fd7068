"""Sweeps every feature's tables, by what their columns are, so that none has to be named here."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, get_args, get_origin

import sqlalchemy as sql
from sqlalchemy.orm import Mapper, Session

from memory.columns import BY_LINE, OWN_WORDS, Row, Unswept
from tools.calls import Ref
from tools.erasing.matching import Finder, holds, lines_with, prose


@dataclass(frozen=True)
class Swept:
    table: sql.Table
    # What a ref calls its rows, such as "task".
    kind: str
    # The columns that may hold the person's words.
    columns: list[sql.Column[Any]]

    @property
    def heading(self) -> str:
        return self.table.name.replace("_", " ")


@dataclass(frozen=True)
class Found:
    swept: Swept
    id: int
    # Its words, or those of the lines that go. Empty if it has none.
    quote: str
    # Where the row stays: its columns' new values.
    trimmed: dict[str, Any] = field(default_factory=dict)

    @property
    def ref(self) -> str:
        return f"{self.swept.kind}:{self.id}"


def swept_tables() -> list[Swept]:
    """Each after those that it depends on."""
    mappers = {mapper.local_table: mapper for mapper in Row.registry.mappers}
    return [
        Swept(table, _kind(mapper.class_), _with_words(table, mapper))
        for table in Row.metadata.sorted_tables
        if not issubclass((mapper := mappers[table]).class_, Unswept)
    ]


def texts(session: Session, swept: Swept) -> list[str]:
    """The words of each row that has any, the newest first."""
    rows = session.execute(sql.select(swept.table).order_by(swept.table.c.id.desc())).mappings()
    return [text for row in rows if (text := _quote(swept, row))]


def find(session: Session, words: Finder, refs: set[str]) -> list[Found]:
    """The rows that hold the words or that `refs` name, and all that hang on any of those."""
    rows = [
        (swept, row, _parents(swept, row))
        for swept in swept_tables()
        for row in session.execute(sql.select(swept.table).order_by(swept.table.c.id)).mappings()
    ]
    going: dict[tuple[str, int], Found] = {}
    gone = set(refs)
    is_first_pass = True
    while True:
        before = len(going)
        for swept, row, parents in rows:
            key = (swept.table.name, row["id"])
            if key not in going and (
                f"{swept.kind}:{row['id']}" in refs
                or not parents.isdisjoint(gone)
                or (is_first_pass and holds(words, *_whole_values(swept, row)))
            ):
                going[key] = Found(swept, row["id"], _quote(swept, row))
                gone |= {going[key].ref, _key(swept.table, row["id"])}
        is_first_pass = False
        if len(going) == before:
            break
    staying = ((s, row) for s, row, _ in rows if (s.table.name, row["id"]) not in going)
    return [*going.values(), *filter(None, (_trim(s, row, words) for s, row in staying))]


def erase(session: Session, found: list[Found]) -> None:
    # Checked at the commit instead, so that the order doesn't matter.
    session.execute(sql.text("PRAGMA defer_foreign_keys = ON"))
    for each in found:
        table = each.swept.table
        change = sql.update(table).values(each.trimmed) if each.trimmed else sql.delete(table)
        session.execute(change.where(table.c.id == each.id))


def _kind(row_class: type[Any]) -> str:
    """That of its `ref`, if it has one of its own, or else its name."""
    ref = getattr(row_class(id=-1), "ref", None)
    return ref.kind if isinstance(ref, Ref) and ref.id == -1 else row_class.__name__.lower()


def _with_words(table: sql.Table, mapper: Mapper[Any]) -> list[sql.Column[Any]]:
    hints = {
        name: hint
        for base in reversed(mapper.class_.__mro__)
        for name, hint in getattr(base, "__annotations__", {}).items()
    }
    return [
        column
        for column in table.columns
        if isinstance(getattr(column.type, "impl_instance", column.type), sql.String | sql.JSON)
        and column.info != OWN_WORDS
        and not _is_literal(hints.get(column.name))
    ]


def _is_literal(hint: object) -> bool:
    """Also inside `Mapped[…]`, `… | None` and `list[…]`."""
    inner = [each for each in get_args(hint) if each is not type(None)]
    return get_origin(hint) is Literal or (bool(inner) and all(map(_is_literal, inner)))


def _whole_values(swept: Swept, row: sql.RowMapping) -> Iterator[object]:
    return (row[column.name] for column in swept.columns if column.info != BY_LINE)


def _quote(swept: Swept, row: sql.RowMapping) -> str:
    return " · ".join(prose([row[column.name] for column in swept.columns]))


def _key(table: sql.Table, row_id: int) -> str:
    return f"{table.name}#{row_id}"


def _parents(swept: Swept, row: sql.RowMapping) -> set[str]:
    """What it hangs on: by a foreign key, by a ref such as "task:12", or by a `task_id`."""
    parents = set()
    for column in swept.table.columns:
        value = row[column.name]
        if value is None:
            continue
        if column.foreign_keys:
            keys = (key for key in column.foreign_keys if key.ondelete != "SET NULL")
            parents |= {_key(key.column.table, value) for key in keys}
        elif column.name.endswith("_id"):
            parents.add(f"{column.name.removesuffix('_id')}:{value}")
        elif isinstance(value, str) and not prose(value):
            parents.add(value)
    return parents


def _trim(swept: Swept, row: sql.RowMapping, words: Finder) -> Found | None:
    trimmed: dict[str, Any] = {}
    lost: list[str] = []
    for column in swept.columns:
        value = row[column.name]
        if column.info != BY_LINE or not holds(words, value):
            continue
        if isinstance(value, list):
            lost += prose([item for item in value if holds(words, item)])
            trimmed[column.name] = [item for item in value if not holds(words, item)]
        else:
            lines = lines_with(words)
            lost += lines.findall(value)
            kept = [line for line in lines.sub("\0", value).split("\n") if line != "\0"]
            trimmed[column.name] = "\n".join(kept).strip() or (None if column.nullable else "")
    return Found(swept, row["id"], " · ".join(lost), trimmed) if trimmed else None
