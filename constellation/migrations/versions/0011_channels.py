"""Where each letter goes and how that went, what a message answers, and why a thing was held."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("outbox", sa.Column("target", sa.Text(), nullable=True))
    op.add_column("outbox", sa.Column("occasion", sa.Integer(), nullable=True))
    op.add_column("outbox", sa.Column("chase_at", sa.DateTime(), nullable=True))
    for name in ("pictures", "times"):
        op.add_column("outbox", sa.Column(name, sa.JSON(), nullable=False, server_default="[]"))
    op.create_index(op.f("ix_outbox_chase_at"), "outbox", ["chase_at"])
    op.add_column("inbox", sa.Column("gesture", sa.JSON(), nullable=True))
    op.add_column("occurrences", sa.Column("held_because", sa.Text(), nullable=True))
    op.add_column("nudges", sa.Column("held_at", sa.DateTime(), nullable=True))
    op.create_table(
        "deliveries",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("letter_id", sa.Integer(), nullable=False),
        sa.Column("channel", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("fault", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["letter_id"], ["outbox.id"], name=op.f("fk_deliveries_letter_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deliveries")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_deliveries_letter_id"), "deliveries", ["letter_id"])
    op.create_table(
        "posts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("external_id", sa.Text(), nullable=False),
        sa.Column("nonce", sa.Text(), nullable=False),
        sa.Column("letter_ids", sa.JSON(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_posts")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_posts_external_id"), "posts", ["external_id"])
    op.create_index(op.f("ix_posts_nonce"), "posts", ["nonce"])
    op.create_table(
        "channel_states",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("channel", sa.Text(), nullable=False),
        sa.Column("bookmark", sa.Text(), nullable=True),
        sa.Column("trouble", sa.Text(), nullable=True),
        sa.Column("warning_id", sa.Integer(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_channel_states")),
        sa.UniqueConstraint("channel", name=op.f("uq_channel_states_channel")),
        sqlite_autoincrement=True,
    )
