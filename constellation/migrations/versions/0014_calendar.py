"""The last good copy of each calendar, and the length of an event told in chat."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("reminders", sa.Column("event_minutes", sa.Integer(), nullable=True))
