"""Breadcrumbs, and the record of which old notes have been volunteered."""

from datetime import datetime
from typing import Literal

from sqlalchemy import Text
from sqlalchemy.orm import Mapped, mapped_column

from memory.columns import Row, Undoable

# "left": they broke off. "place": they said where they had got to. "blocker": they said what
# is in the way. "cleared": it no longer is.
Kind = Literal["left", "place", "blocker", "cleared"]


class Crumb(Row, Undoable):
    __tablename__ = "breadcrumbs"

    at: Mapped[datetime] = mapped_column(index=True)
    kind: Mapped[Kind] = mapped_column(Text)
    # The work that it belongs to. Both are empty if none was known.
    title: Mapped[str]
    task_id: Mapped[int | None]
    text: Mapped[str] = mapped_column(default="")
    # Their last words before breaking off. Not a copy, so that a forgotten message stays so.
    message_id: Mapped[int | None]


class Mention(Row, Undoable):
    __tablename__ = "volunteered_notes"

    at: Mapped[datetime] = mapped_column(index=True)
    note_id: Mapped[int]
