"""Focus periods, energy reports and breadcrumbs."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    _create(
        "focus_periods",
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("task_id", sa.Integer(), index=True),
        sa.Column("state", sa.Text(), nullable=False, index=True),
        sa.Column("started_at", sa.DateTime(), nullable=False, index=True),
        sa.Column("unbroken_since", sa.DateTime(), nullable=False),
        sa.Column("ends_at", sa.DateTime()),
        sa.Column("ended_at", sa.DateTime()),
        sa.Column("round_minutes", sa.Integer()),
        sa.Column("check_minutes", sa.Integer()),
        sa.Column("speaks_at", sa.DateTime(), index=True),
    )
    _create(
        "parked_thoughts",
        sa.Column("at", sa.DateTime(), nullable=False, index=True),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False, index=True),
    )
    _create("focus_pulse", sa.Column("at", sa.DateTime(), nullable=False))
    _create(
        "energy_reports",
        sa.Column("at", sa.DateTime(), nullable=False, index=True),
        sa.Column("level", sa.Integer()),
        sa.Column("mood", sa.Text()),
    )
    _create(
        "breadcrumbs",
        sa.Column("at", sa.DateTime(), nullable=False, index=True),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("task_id", sa.Integer()),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("message_id", sa.Integer()),
    )
    _create(
        "volunteered_notes",
        sa.Column("at", sa.DateTime(), nullable=False, index=True),
        sa.Column("note_id", sa.Integer(), nullable=False),
    )


def _create(table: str, *columns: "sa.Column[Any]") -> None:
    op.create_table(
        table,
        sa.Column("id", sa.Integer(), nullable=False),
        *columns,
        sa.PrimaryKeyConstraint("id", name=op.f(f"pk_{table}")),
        sqlite_autoincrement=True,
    )
