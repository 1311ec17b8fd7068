"""Guesses against actuals, and trips to appointments."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "timings",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("noted_at", sa.DateTime(), nullable=False),
        sa.Column("guess_minutes", sa.Integer(), nullable=True),
        sa.Column("actual_minutes", sa.Integer(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_timings")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_timings_noted_at"), "timings", ["noted_at"])
    op.create_table(
        "trips",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("appointment_id", sa.Integer(), nullable=False),
        sa.Column("place", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("travel_minutes", sa.Integer(), nullable=False),
        sa.Column("ready_minutes", sa.Integer(), nullable=False),
        sa.Column("ready_id", sa.Integer(), nullable=True),
        sa.Column("leave_id", sa.Integer(), nullable=True),
        *(
            sa.ForeignKeyConstraint([column], ["reminders.id"], name=op.f(f"fk_trips_{column}"))
            for column in ("appointment_id", "ready_id", "leave_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_trips")),
        sa.UniqueConstraint("appointment_id", name=op.f("uq_trips_appointment_id")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_trips_at"), "trips", ["at"])
