"""attention."""

revision = "0004"
down_revision = "0001"


def upgrade() -> None:
    pass
