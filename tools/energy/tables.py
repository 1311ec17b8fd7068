"""What the person has reported of their energy and mood."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from memory.columns import Row, Undoable


class Report(Row, Undoable):
    __tablename__ = "energy_reports"

    at: Mapped[datetime] = mapped_column(index=True)
    # From 1 (empty) to 5 (full). None if only a mood was named.
    level: Mapped[int | None]
    mood: Mapped[str | None]
