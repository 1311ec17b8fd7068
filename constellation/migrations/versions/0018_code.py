"""The folders that code patterns came from, and the scans that are owed."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    tables: dict[str, dict[str, sa.types.TypeEngine[Any]]] = {
        "code_origins": {
            "path": sa.Text(),
            "languages": sa.JSON(none_as_null=True),
            "most": sa.Integer(),
        },
        "code_rescans": {"origin": sa.Integer(), "asked_at": sa.DateTime()},
    }
    for table, columns in tables.items():
        op.create_table(
            table,
            sa.Column("id", sa.Integer(), nullable=False),
            *(sa.Column(name, kind, nullable=False) for name, kind in columns.items()),
            sa.PrimaryKeyConstraint("id", name=op.f(f"pk_{table}")),
            sqlite_autoincrement=True,
        )
