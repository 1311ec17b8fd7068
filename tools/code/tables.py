"""Where remembered code patterns came from."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from memory.columns import OWN_WORDS, Row, Undoable


class Origin(Row, Undoable):
    """A folder, or a library that was loaded. Its id begins the key of each of its patterns."""

    __tablename__ = "code_origins"

    path: Mapped[str]
    # Those to scan it again for. A library has none.
    languages: Mapped[list[str]] = mapped_column(default=list, info=OWN_WORDS)
    most: Mapped[int]


class Rescan(Row):
    """A scan that is owed. It is no part of a turn, so doing it never blocks an undo."""

    __tablename__ = "code_rescans"

    origin: Mapped[int]
    asked_at: Mapped[datetime]
