"""The way to an appointment, and the reminders that lead up to it."""

from datetime import datetime, timedelta

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from memory.columns import OWNS, Row, Undoable


class Trip(Row, Undoable):
    __tablename__ = "trips"

    appointment_id: Mapped[int] = mapped_column(ForeignKey("reminders.id"), unique=True)
    place: Mapped[str]
    # The appointment's time when the warnings were last aimed.
    at: Mapped[datetime] = mapped_column(index=True)
    travel_minutes: Mapped[int]
    ready_minutes: Mapped[int]
    # The reminders to get ready and to leave. None where that moment had already gone by.
    ready_id: Mapped[int | None] = mapped_column(ForeignKey("reminders.id"), info=OWNS)
    leave_id: Mapped[int | None] = mapped_column(ForeignKey("reminders.id"), info=OWNS)

    @property
    def travel(self) -> timedelta:
        return timedelta(minutes=self.travel_minutes)

    @property
    def getting_ready(self) -> timedelta:
        return timedelta(minutes=self.ready_minutes)
