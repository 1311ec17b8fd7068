"""Requests to models, the bond's stage, used consents, and how far a model's turn has got."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("inbox", sa.Column("progress", sa.JSON(none_as_null=True), nullable=True))
    tokens = ("input_tokens", "cached_tokens", "output_tokens")
    _create(
        "model_requests",
        sa.Column("at", sa.DateTime(), nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("purpose", "agent", "model")),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in tokens),
        sa.Column("dollars", sa.Double(), nullable=True),
        sa.Column("failed", sa.Boolean(), nullable=False),
    )
    op.create_index(op.f("ix_model_requests_at"), "model_requests", ["at"])
    _create("bond", sa.Column("stage", sa.Text(), nullable=False))
    _create(
        "used_consents",
        sa.Column("token", sa.Text(), nullable=False),
        sa.UniqueConstraint("token", name=op.f("uq_used_consents_token")),
    )


def _create(table: str, *items: sa.schema.SchemaItem) -> None:
    key = sa.PrimaryKeyConstraint("id", name=op.f(f"pk_{table}"))
    row_id = sa.Column("id", sa.Integer(), nullable=False)
    op.create_table(table, row_id, *items, key, sqlite_autoincrement=True)
