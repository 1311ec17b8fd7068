"""Sweeps every feature's tables, by what their columns are, so that none has to be named here."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, get_args, get_origin

import sqlalchemy as sql
from sqlalchemy.orm import Mapper, Session

from memory.columns import BY_ITEM, BY_LINE, OWN_WORDS, OWNS, Row, Unswept
from tools.calls import Ref
from tools.context import Context
from tools.erasing.matching import REF, Finder, holds, lines_with, prose


@dataclass(frozen=True)
class Swept:
    table: sql.Table
    # What a ref calls its rows, such as "task", if they have a `ref`.
    kind: str | None
    # The columns that may hold the person's words. A table with none is only bookkeeping, so
    # its rows go unmentioned.
    columns: list[sql.Column[Any]]

    @property
    def heading(self) -> str:
        return self.table.name.replace("_", " ")


@dataclass(frozen=True)
class Found:
    swept: Swept
    id: int
    # Its words, or those of the lines that go. Empty if it has none.
    words: list[str]
    # Where the row stays: its columns' new values.
    trimmed: dict[str, Any] = field(default_factory=dict)

    @property
    def quote(self) -> str:
        return " · ".join(self.words)


def swept_tables() -> list[Swept]:
    """Each after those that it depends on."""
    mappers = {mapper.local_table: mapper for mapper in Row.registry.mappers}
    return [
        Swept(table, _kind(mapper.class_), _with_words(table, mapper))
        for table in Row.metadata.sorted_tables
        if not issubclass((mapper := mappers[table]).class_, Unswept)
    ]


def texts(ctx: Context, swept: Swept) -> list[str]:
    """Each row by its words, or else by its other values, the newest first."""
    newest_first = sql.select(swept.table).order_by(swept.table.c.id.desc())
    return [
        " · ".join(_words(swept, row) or _values(ctx, row))
        for row in ctx.session.execute(newest_first).mappings()
    ]


def find(session: Session, words: Finder, refs: set[str]) -> list[Found]:
    """The rows that hold the words or that `refs` name, and all that hang on any of those."""
    rows = {
        _key(swept.table, row["id"]): (swept, row)
        for swept in swept_tables()
        for row in session.execute(sql.select(swept.table).order_by(swept.table.c.id)).mappings()
    }
    followers: dict[str, list[str]] = defaultdict(list)
    for key, (swept, row) in rows.items():
        for leader, follower in _ties(swept, row, key):
            followers[leader].append(follower)
    waiting = [*refs, *(key for key, each in rows.items() if _is_matched(*each, words))]
    gone: set[str] = set()
    while waiting:
        if (key := waiting.pop()) not in gone:
            gone.add(key)
            waiting += followers[key]
    found = (
        Found(swept, row["id"], _words(swept, row)) if key in gone else _trim(swept, row, words)
        for key, (swept, row) in rows.items()
    )
    return list(filter(None, found))


def erase(session: Session, found: list[Found]) -> None:
    # Checked at the commit instead, so that the order doesn't matter.
    session.execute(sql.text("PRAGMA defer_foreign_keys = ON"))
    for each in found:
        table = each.swept.table
        change = sql.update(table).values(each.trimmed) if each.trimmed else sql.delete(table)
        session.execute(change.where(table.c.id == each.id))


def _kind(row_class: type[Any]) -> str | None:
    ref = getattr(row_class(id=-1), "ref", None)
    return ref.kind if isinstance(ref, Ref) and ref.id == -1 else None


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


def _is_matched(swept: Swept, row: sql.RowMapping, words: Finder) -> bool:
    for column in swept.columns:
        value = row[column.name]
        if column.info == BY_LINE or not holds(words, value):
            continue
        if column.info != BY_ITEM or all(holds(words, item) for item in value):
            return True
    return False


def _words(swept: Swept, row: sql.RowMapping) -> list[str]:
    return prose([row[column.name] for column in swept.columns])


def _values(ctx: Context, row: sql.RowMapping) -> list[str]:
    return [
        f"{name.replace('_', ' ')} "
        + (f"{ctx.local(value):%Y-%m-%d %H:%M}" if isinstance(value, datetime) else str(value))
        for name, value in row.items()
        if value and name != "id" and not name.endswith("_id")
    ]


def _key(table: sql.Table, row_id: int) -> str:
    return f"{table.name}#{row_id}"


def _ties(swept: Swept, row: sql.RowMapping, key: str) -> Iterator[tuple[str, str]]:
    """Pairs of keys or refs, of which the second goes if the first does."""
    if swept.kind:
        ref = f"{swept.kind}:{row['id']}"
        yield from [(ref, key), (key, ref)]
    for column in swept.table.columns:
        if (value := row[column.name]) is None:
            continue
        for foreign in column.foreign_keys:
            other = _key(foreign.column.table, value)
            if foreign.ondelete != "SET NULL":
                yield other, key
            if column.info == OWNS:
                yield key, other
        if column.name.endswith("_id") and not column.foreign_keys:
            yield f"{column.name.removesuffix('_id')}:{value}", key
        elif isinstance(value, str) and REF.fullmatch(value):
            yield value, key


def _trim(swept: Swept, row: sql.RowMapping, words: Finder) -> Found | None:
    trimmed: dict[str, Any] = {}
    lost: list[str] = []
    for column in swept.columns:
        value = row[column.name]
        if column.info not in (BY_LINE, BY_ITEM) or not holds(words, value):
            continue
        if isinstance(value, list):
            lost += prose([item for item in value if holds(words, item)])
            trimmed[column.name] = [item for item in value if not holds(words, item)]
        else:
            lines = lines_with(words)
            lost += lines.findall(value)
            kept = [line for line in lines.sub("\0", value).split("\n") if line != "\0"]
            trimmed[column.name] = "\n".join(kept).strip() or (None if column.nullable else "")
    return Found(swept, row["id"], lost, trimmed) if trimmed else None
