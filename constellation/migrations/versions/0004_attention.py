"""The attention policy."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    _create(
        "attention_wishes",
        sa.Column("budget_change", sa.Integer(), nullable=False),
        sa.Column("quiet_until", sa.DateTime()),
        sa.Column("presenting_until", sa.DateTime()),
        sa.Column("bad_week_until", sa.DateTime()),
    )
    _create(
        "topic_wishes",
        sa.Column("topic", sa.Text(), nullable=False),
        sa.Column("wanted", sa.Boolean(), nullable=False),
        sa.Column("days_apart", sa.Integer(), nullable=False),
        sa.Column("changed_at", sa.DateTime(), nullable=False),
        sa.UniqueConstraint("topic", name="uq_topic_wishes_topic"),
    )
    _create(
        "presence",
        sa.Column("heard_at", sa.DateTime()),
        sa.Column("paused_at", sa.DateTime()),
        sa.Column("back_up_at", sa.DateTime()),
        sa.Column("sleeptime_at", sa.DateTime()),
    )
    _create(
        "nudges",
        sa.Column("topic", sa.Text(), nullable=False),
        sa.Column("occasion", sa.Text(), nullable=False),
        sa.Column("about", sa.Text()),
        sa.Column("held_because", sa.Text()),
        sa.Column("sent_at", sa.DateTime()),
        sa.Column("acted_on", sa.Boolean(), nullable=False),
        sa.UniqueConstraint("topic", "occasion", name="uq_nudges_topic"),
    )
    op.create_index("ix_nudges_sent_at", "nudges", ["sent_at"])
    op.execute("INSERT INTO attention_wishes (id, budget_change) VALUES (1, 0)")
    op.execute("INSERT INTO presence (id) VALUES (1)")


def _create(table: str, *parts: sa.schema.SchemaItem) -> None:
    key = (
        sa.Column("id", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=f"pk_{table}"),
    )
    op.create_table(table, *key, *parts, sqlite_autoincrement=True)
