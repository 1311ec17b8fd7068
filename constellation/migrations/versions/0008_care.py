"""Doses, medicines, everyday needs and routines."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    _create_meds()
    op.create_table(
        "care_entries",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("need", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("roughly", sa.Text()),
        sa.Column("detail", sa.Text(), nullable=False),
        sa.Column("skipped", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_care_entries")),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_care_entries_need", "care_entries", ["need", "at"])
    op.create_table(
        "routines",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("steps", sa.JSON(), nullable=False),
        sa.Column("low_steps", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_routines")),
        sa.UniqueConstraint("name", name=op.f("uq_routines_name")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "routine_runs",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("ahead", sa.JSON(), nullable=False),
        sa.Column("behind", sa.JSON(), nullable=False),
        sa.Column("moved_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_routine_runs")),
        sqlite_autoincrement=True,
    )


def _create_meds() -> None:
    op.create_table(
        "doses",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("amount", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("roughly", sa.Text()),
        sa.Column("logged_at", sa.DateTime(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("reminder_id", sa.Integer()),
        sa.Column("slot", sa.DateTime()),
        sa.ForeignKeyConstraint(
            ["reminder_id"], ["reminders.id"], name=op.f("fk_doses_reminder_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_doses")),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_doses_at", "doses", ["at"])
    op.create_index("ix_doses_reminder_id", "doses", ["reminder_id"])
    op.create_table(
        "medicines",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("as_needed", sa.Boolean(), nullable=False),
        sa.Column("stock", sa.Integer()),
        sa.Column("stock_in_days", sa.Boolean(), nullable=False),
        sa.Column("counted_on", sa.Date()),
        sa.Column("per_day", sa.Integer()),
        sa.Column("lead_days", sa.Integer()),
        sa.Column("requested_on", sa.Date()),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_medicines")),
        sa.UniqueConstraint("name", name=op.f("uq_medicines_name")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "dose_timings",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("reminder_id", sa.Integer(), nullable=False),
        sa.Column("follows", sa.Text(), nullable=False),
        sa.Column("seconds", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["reminder_id"], ["reminders.id"], name=op.f("fk_dose_timings_reminder_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_dose_timings")),
        sa.UniqueConstraint("reminder_id", name=op.f("uq_dose_timings_reminder_id")),
        sqlite_autoincrement=True,
    )
