"""How long one job was guessed to take, and how long it took."""

from datetime import datetime, timedelta

from sqlalchemy.orm import Mapped, mapped_column

from memory.columns import Row, Undoable


class Timing(Row, Undoable):
    __tablename__ = "timings"

    title: Mapped[str]
    # When either length was last written.
    noted_at: Mapped[datetime] = mapped_column(index=True)
    guess_minutes: Mapped[int | None]
    actual_minutes: Mapped[int | None]

    @property
    def guess(self) -> timedelta | None:
        return timedelta(minutes=self.guess_minutes) if self.guess_minutes else None

    @property
    def actual(self) -> timedelta | None:
        return timedelta(minutes=self.actual_minutes) if self.actual_minutes else None
