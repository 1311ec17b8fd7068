"""A stretch of masking or of too much company, which no plan shows."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from memory.columns import Row, Undoable


class Drain(Row, Undoable):
    __tablename__ = "social_drains"

    at: Mapped[datetime] = mapped_column(index=True)
