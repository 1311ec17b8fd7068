"""The person's own routines, and each time that one is gone through."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from memory.columns import BY_ITEM, BY_LINE, Row, Undoable
from tools.calls import Ref


class Routine(Row, Undoable):
    __tablename__ = "routines"

    name: Mapped[str] = mapped_column(unique=True)
    steps: Mapped[list[str]] = mapped_column(info=BY_ITEM)
    # The version for a day with little energy. Empty until they give one.
    low_steps: Mapped[list[str]] = mapped_column(info=BY_LINE)


class RoutineRun(Row, Undoable):
    __tablename__ = "routine_runs"

    name: Mapped[str]
    # Those still to come, the current one first. Empty once the run is over.
    ahead: Mapped[list[str]]
    behind: Mapped[list[str]]
    moved_at: Mapped[datetime]

    @property
    def ref(self) -> Ref:
        return Ref("routine", self.id)
