"""People, their yearly dates and coming events, and reports of being socially drained."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def _create(table: str, *parts: Any) -> None:
    op.create_table(
        table,
        sa.Column("id", sa.Integer(), nullable=False),
        *parts,
        sa.PrimaryKeyConstraint("id", name=op.f(f"pk_{table}")),
        sqlite_autoincrement=True,
    )


def _of_someone(table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(["person_id"], ["people.id"], name=op.f(f"fk_{table}_person_id"))


def upgrade() -> None:
    _create(
        "people",
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("relation", sa.Text(), nullable=True),
        sa.Column("nicknames", sa.JSON(), nullable=False),
        sa.Column("emails", sa.JSON(), nullable=False),
        sa.Column("card", sa.Text(), nullable=True),
    )
    _create(
        "dates",
        sa.Column("person_id", sa.Integer(), nullable=True),
        sa.Column("what", sa.Text(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("year", sa.Integer(), nullable=True),
        sa.Column("added_at", sa.DateTime(), nullable=False),
        sa.Column("is_imported", sa.Boolean(), nullable=False),
        sa.Column("note_id", sa.Integer(), nullable=True),
        _of_someone("dates"),
    )
    op.create_index("ix_dates_month", "dates", ["month", "day"])
    op.create_index(op.f("ix_dates_person_id"), "dates", ["person_id"])
    _create(
        "follow_ups",
        sa.Column("person_id", sa.Integer(), nullable=False),
        sa.Column("what", sa.Text(), nullable=False),
        sa.Column("ask_at", sa.DateTime(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("note_id", sa.Integer(), nullable=True),
        _of_someone("follow_ups"),
    )
    op.create_index(op.f("ix_follow_ups_ask_at"), "follow_ups", ["ask_at"])
    _create("social_drains", sa.Column("at", sa.DateTime(), nullable=False))
    op.create_index(op.f("ix_social_drains_at"), "social_drains", ["at"])
