"""The yeses that have been acted on, since another program's action can't be rolled back."""

from sqlalchemy.orm import Mapped, mapped_column

from memory.columns import Row, Unswept


class UsedConsent(Row, Unswept):
    __tablename__ = "used_consents"

    token: Mapped[str] = mapped_column(unique=True)
