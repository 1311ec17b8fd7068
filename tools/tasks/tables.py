"""A task."""

from datetime import date, datetime
from typing import Literal

from sqlalchemy import Index, Text
from sqlalchemy.orm import Mapped, mapped_column

from memory.columns import Row, Undoable
from tools.calls import Ref

State = Literal["open", "done", "shelved", "removed"]


class Task(Row, Undoable):
    __tablename__ = "tasks"
    __table_args__ = (Index("ix_tasks_state_closed", "state", "closed_at"), Row.__table_args__)

    title: Mapped[str]
    state: Mapped[State] = mapped_column(Text, default="open")
    created_at: Mapped[datetime]
    # When it left the list, whichever way.
    closed_at: Mapped[datetime | None]
    due_on: Mapped[date | None]
    # When the person last showed that it still matters, if they have since adding it.
    touched_at: Mapped[datetime | None]
    # When it went to the shelf by itself.
    faded_at: Mapped[datetime | None]

    @property
    def ref(self) -> Ref:
        return Ref("task", self.id)
