"""One row for each time that the person saw to an everyday need."""

from datetime import datetime
from typing import Literal

from sqlalchemy import Index, Text
from sqlalchemy.orm import Mapped, mapped_column

from memory.columns import OWN_WORDS, Row, Undoable

Need = Literal["water", "food", "movement", "sleep", "washing", "waking"]


class CareEntry(Row, Undoable):
    __tablename__ = "care_entries"
    __table_args__ = (Index("ix_care_entries_need", "need", "at"), Row.__table_args__)

    need: Mapped[Need] = mapped_column(Text)
    at: Mapped[datetime] = mapped_column(index=True)
    # The part of the day, where that is all they said. `at` is then only a stand-in.
    roughly: Mapped[str | None] = mapped_column(info=OWN_WORDS)
    # In their own words: "a sandwich", "6 hours".
    detail: Mapped[str]
    skipped: Mapped[bool] = mapped_column(default=False)
