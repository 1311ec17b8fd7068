"""One of the person's own ways of asking for something."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON
from sqlalchemy.orm import Mapped, mapped_column

from memory.columns import Row, Undoable


class Wording(Row, Undoable):
    __tablename__ = "wordings"

    text: Mapped[str]
    # Its words in lower case, with one space between them.
    words: Mapped[str] = mapped_column(unique=True)
    # What it stands for: each has an `op` and its `args`.
    calls: Mapped[list[dict[str, Any]]] = mapped_column(JSON)
    learned_at: Mapped[datetime]
