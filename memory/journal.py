"""Turns, their receipts, and the row changes that let a turn be undone."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import groupby
from typing import Any

import sqlalchemy as sql
from sqlalchemy import ForeignKey
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Mapped, Session, mapped_column

from memory.columns import Row, Undoable, Unswept


class Turn(Row, Unswept):
    """One message from the person, or one direct call, and all that it did."""

    __tablename__ = "turns"

    at: Mapped[datetime] = mapped_column(index=True)
    intents: Mapped[list[str]] = mapped_column(default=list)
    # The things that it was about, such as "task:12". After an undo, "it" means them again.
    shown: Mapped[list[str]] = mapped_column(default=list)
    # Undo doesn't reach past it.
    barrier: Mapped[bool] = mapped_column(default=False)


class Receipt(Row, Unswept):
    """Proof that an operation ran."""

    __tablename__ = "receipts"

    turn_id: Mapped[int] = mapped_column(ForeignKey("turns.id", ondelete="CASCADE"), index=True)
    op: Mapped[str]
    writes: Mapped[bool]
    result: Mapped[dict[str, Any]]
    # Completes "Took back …".
    summary: Mapped[str | None]


class Change(Row, Unswept):
    """One row before and after one statement, in SQLite's own values."""

    __tablename__ = "changes"

    turn_id: Mapped[int] = mapped_column(ForeignKey("turns.id", ondelete="CASCADE"), index=True)
    table_name: Mapped[str]
    row_id: Mapped[int]
    before: Mapped[dict[str, Any] | None]
    after: Mapped[dict[str, Any] | None]


class Reversal(Row, Unswept):
    """How to take back a change that rows can't be put back for, such as an edit to a block."""

    __tablename__ = "reversals"

    turn_id: Mapped[int] = mapped_column(ForeignKey("turns.id", ondelete="CASCADE"), index=True)
    name: Mapped[str]
    args: Mapped[dict[str, Any]]


class ChangedSince(Exception):
    """A row is no longer as the turn left it."""


def install(connection: Any) -> None:
    """Watch every `Undoable` table on this driver connection.

    Triggers see bulk statements as well as single rows. They are temporary, and made from the
    models, so that no migration has to keep them up to date.
    """
    connection.execute("CREATE TEMP TABLE recording (turn_id INTEGER)")
    for mapper in Row.registry.mappers:
        if not issubclass(mapper.class_, Undoable):
            continue
        table = mapper.class_.__table__  # type: ignore[attr-defined]
        old, new = (_as_json(table, side) for side in ("OLD", "NEW"))
        for action, values in (
            ("INSERT", f"NEW.id, NULL, {new}"),
            ("UPDATE", f"NEW.id, {old}, {new}"),
            ("DELETE", f"OLD.id, {old}, NULL"),
        ):
            connection.execute(
                f"CREATE TEMP TRIGGER journal_{table.name}_{action}"
                f' AFTER {action} ON "{table.name}"'
                ' BEGIN INSERT INTO changes (turn_id, table_name, row_id, "before", "after")'
                f" SELECT turn_id, '{table.name}', {values} FROM recording; END"
            )


def _as_json(table: sql.Table, side: str) -> str:
    pairs = ", ".join(f"'{column.name}', {side}.\"{column.name}\"" for column in table.columns)
    return f"json_object({pairs})"


@contextmanager
def recording(session: Session, turn: Turn) -> Iterator[None]:
    """Journal the changes made inside. On an error, the caller's rollback ends the recording."""
    session.flush()
    session.execute(sql.text("INSERT INTO recording VALUES (:id)"), {"id": turn.id})
    yield
    session.flush()
    session.execute(sql.text("DELETE FROM recording"))


@contextmanager
def paused(session: Session) -> Iterator[None]:
    """Leave the changes made inside out of the journal."""
    session.flush()
    turn_id = session.scalar(sql.text("DELETE FROM recording RETURNING turn_id"))
    yield
    session.flush()
    session.execute(sql.text("INSERT INTO recording VALUES (:id)"), {"id": turn_id})


def receipts(session: Session, turn_id: int) -> list[Receipt]:
    query = sql.select(Receipt).where(Receipt.turn_id == turn_id).order_by(Receipt.id)
    return list(session.scalars(query))


def last_undoable(session: Session) -> Turn | None:
    """The newest turn that still has changes, unless a barrier stands in the way."""
    newest = (session.scalar(sql.select(sql.func.max(t.turn_id))) for t in (Change, Reversal))
    turn_id = max(filter(None, newest), default=None)
    if turn_id is None or session.scalar(
        sql.select(Turn.id).where(Turn.id >= turn_id, Turn.barrier)
    ):
        return None
    return session.get(Turn, turn_id)


def last_barrier(session: Session) -> Turn | None:
    return session.scalar(sql.select(Turn).where(Turn.barrier).order_by(Turn.id.desc()).limit(1))


def revert(session: Session, turn: Turn) -> None:
    """Put every row back, or raise `ChangedSince`; the caller then rolls back."""
    session.flush()
    query = sql.select(Change.id, Change.table_name, Change.before.is_(None))
    changes = session.execute(query.filter_by(turn_id=turn.id).order_by(Change.id.desc())).all()
    try:
        for (_, are_new), alike in groupby(changes, lambda change: change[1:]):
            ids = [change.id for change in alike]
            if are_new:
                _remove_new(session, session.get_one(Change, ids[0]), ids)
            else:
                for id_ in ids:
                    _revert(session, session.get_one(Change, id_))
    except IntegrityError as error:
        raise ChangedSince from error
    session.execute(sql.delete(Change).where(Change.turn_id == turn.id))
    session.expire_all()


def seal(session: Session, turn: Turn) -> None:
    """Let a turn stand: undo passes over it."""
    for table in (Change, Reversal):
        session.execute(sql.delete(table).filter_by(turn_id=turn.id))


def take_reversals(session: Session, turn: Turn) -> list[Reversal]:
    """Remove and give what a turn left to be reversed by hand, newest first."""
    query = sql.select(Reversal).filter_by(turn_id=turn.id).order_by(Reversal.id.desc())
    reversals = list(session.scalars(query))
    for reversal in reversals:
        session.delete(reversal)
    return reversals


def _remove_new(session: Session, last: Change, ids: list[int]) -> None:
    """Rows that were added to one table in a run go together, since an import adds thousands."""
    connection = session.connection()
    run, quoted = connection.exec_driver_sql, connection.dialect.identifier_preparer.quote
    table, span = quoted(last.table_name), (last.turn_id, ids[-1], ids[0])
    added = "c.turn_id = ? AND c.id BETWEEN ? AND ?"
    same = (f"t.{quoted(name)} IS json_extract(c.after, '$.{name}')" for name in last.after or ())
    both = f"changes c JOIN {table} t ON t.id = c.row_id WHERE {' AND '.join([added, *same])}"
    if run(f"SELECT count(*) FROM {both}", span).scalar() != len(ids):
        raise ChangedSince
    run(f"DELETE FROM {table} WHERE id IN (SELECT row_id FROM changes c WHERE {added})", span)


def _revert(session: Session, change: Change) -> None:
    """Put back a row that was changed or deleted."""
    before, after, connection = change.before, change.after, session.connection()
    assert before is not None
    run, quoted = connection.exec_driver_sql, connection.dialect.identifier_preparer.quote
    table, row = quoted(change.table_name), (change.row_id,)
    if after is None:
        names, marks = ", ".join(map(quoted, before)), ", ".join("?" * len(before))
        run(f"INSERT INTO {table} ({names}) VALUES ({marks})", tuple(before.values()))
        return
    # Only the columns that the turn wrote count: a later change to another one is no conflict.
    written = [name for name in after if before[name] != after[name]]
    current = run(f"SELECT * FROM {table} WHERE id = ?", row).mappings().first()
    if current is None or any(current[name] != after[name] for name in written):
        raise ChangedSince
    if written:
        columns = ", ".join(f"{quoted(name)} = ?" for name in written)
        run(f"UPDATE {table} SET {columns} WHERE id = ?", (*(before[n] for n in written), *row))


def prune(session: Session, before: datetime) -> None:
    """Drop old turns, and with them their receipts and changes."""
    session.execute(sql.delete(Turn).where(Turn.at < before))
