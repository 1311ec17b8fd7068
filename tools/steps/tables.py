"""One step of a task."""

from datetime import datetime
from typing import Literal

from sqlalchemy import ForeignKey, Text
from sqlalchemy.orm import Mapped, mapped_column

from memory.columns import Row, Undoable

State = Literal["waiting", "done", "skipped"]


class Step(Row, Undoable):
    __tablename__ = "steps"

    task_id: Mapped[int] = mapped_column(ForeignKey("tasks.id"), index=True)
    position: Mapped[int]
    text: Mapped[str]
    # A smaller way in, where one was written for it.
    smaller: Mapped[str | None]
    # How many times "smaller" led here. Such a step is a way into the one after it.
    shrunk: Mapped[int] = mapped_column(default=0)
    state: Mapped[State] = mapped_column(Text, default="waiting")
    # When it was laid out or, once it is closed, when that was.
    touched_at: Mapped[datetime] = mapped_column(index=True)
