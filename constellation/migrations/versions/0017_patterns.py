"""Patterns, their evidence, the observations that they are found in, and if-then plans."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def _table(name: str, *parts: Any, indexed: tuple[str, ...] = ()) -> None:
    op.create_table(
        name,
        sa.Column("id", sa.Integer(), nullable=False),
        *parts,
        sa.PrimaryKeyConstraint("id", name=op.f(f"pk_{name}")),
        sqlite_autoincrement=True,
    )
    for column in indexed:
        op.create_index(op.f(f"ix_{name}_{column}"), name, [column])


def _link(
    table: str, column: str, to: str, *, nullable: bool = False, ondelete: str = "CASCADE"
) -> sa.Column[int]:
    key = sa.ForeignKey(f"{to}.id", name=op.f(f"fk_{table}_{column}"), ondelete=ondelete)
    return sa.Column(column, sa.Integer(), key, nullable=nullable)


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def upgrade() -> None:
    _table(
        "patterns",
        *_required(sa.Text(), "area", "source", "category", "text", "worded_by", "state"),
        sa.Column("key", sa.Text()),
        *_required(sa.JSON(none_as_null=True), "tags", "earlier"),
        *_required(sa.Double(), "strength"),
        *_required(sa.DateTime(), "found_at", "seen_at"),
        sa.Column("judged_at", sa.DateTime()),
        sa.UniqueConstraint("source", "key", name=op.f("uq_patterns_source")),
        indexed=("area",),
    )
    _table(
        "observations",
        _link("observations", "message_id", "messages", nullable=True),
        _link("observations", "entry_id", "entries", nullable=True),
        sa.Column("checksum", sa.Integer()),
        *_required(sa.DateTime(), "at"),
        sa.Column("model", sa.Text()),
        sa.Column("vector", sa.LargeBinary()),
        sa.UniqueConstraint("message_id", name=op.f("uq_observations_message_id")),
        indexed=("entry_id", "at"),
    )
    _table(
        "pattern_evidence",
        _link("pattern_evidence", "pattern_id", "patterns"),
        _link("pattern_evidence", "observation_id", "observations", nullable=True),
        *_required(sa.DateTime(), "at"),
        *_required(sa.Text(), "text", "place"),
        indexed=("pattern_id", "observation_id"),
    )
    _table(
        "pattern_uses",
        _link("pattern_uses", "pattern_id", "patterns"),
        *_required(sa.Integer(), "times"),
        sa.Column("mentioned_at", sa.DateTime()),
        sa.Column("shown_at", sa.DateTime()),
        sa.UniqueConstraint("pattern_id", name=op.f("uq_pattern_uses_pattern_id")),
    )
    _table(
        "pattern_vectors",
        _link("pattern_vectors", "pattern_id", "patterns"),
        *_required(sa.Text(), "model"),
        *_required(sa.LargeBinary(), "vector"),
        sa.UniqueConstraint("pattern_id", name=op.f("uq_pattern_vectors_pattern_id")),
    )
    _table(
        "pattern_progress",
        *_required(sa.Integer(), "last_message", "last_entry"),
        sa.Column("passed_at", sa.DateTime()),
        *_required(sa.Text(), "clustered"),
    )
    op.execute(
        "INSERT INTO pattern_progress (id, last_message, last_entry, clustered)"
        " VALUES (1, 0, 0, '')"
    )
    _table(
        "pattern_plans",
        _link("pattern_plans", "pattern_id", "patterns", nullable=True, ondelete="SET NULL"),
        *_required(sa.Text(), "cue", "manner", "text"),
        sa.Column("at", sa.Time()),
        *_required(sa.DateTime(), "created_at"),
        sa.Column("stopped_at", sa.DateTime()),
        indexed=("pattern_id",),
    )
    _table(
        "pattern_plan_firings",
        _link("pattern_plan_firings", "plan_id", "pattern_plans"),
        *_required(sa.DateTime(), "at"),
        sa.Column("answer", sa.Text()),
        indexed=("plan_id",),
    )
