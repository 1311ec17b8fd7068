"""The yeses that have been acted on, since another program's action can't be rolled back."""

from sqlalchemy.orm import Mapped, mapped_column

from memory.columns import OWN_WORDS, Row


class UsedConsent(Row):
    __tablename__ = "used_consents"

    token: Mapped[str] = mapped_column(unique=True, info=OWN_WORDS)
