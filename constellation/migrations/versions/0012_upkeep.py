"""Which tasks came from a file."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "imported_tasks",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("task_id", sa.Integer(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["task_id"], ["tasks.id"], name=op.f("fk_imported_tasks_task_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_imported_tasks")),
        sa.UniqueConstraint("fingerprint", name=op.f("uq_imported_tasks_fingerprint")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_imported_tasks_task_id"), "imported_tasks", ["task_id"])
