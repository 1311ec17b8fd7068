"""Which tasks came from a file."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from memory.columns import OWN_WORDS, Row, Undoable


class ImportedTask(Row, Undoable):
    """Keeps a second import from bringing back what has since been finished or reworded."""

    __tablename__ = "imported_tasks"

    task_id: Mapped[int] = mapped_column(ForeignKey("tasks.id"), index=True)
    fingerprint: Mapped[str] = mapped_column(unique=True, info=OWN_WORDS)
