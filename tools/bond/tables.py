"""The stage that the person chose. With no row, it follows the history."""

from typing import Literal

from sqlalchemy import Text
from sqlalchemy.orm import Mapped, mapped_column

from memory.columns import Row, Undoable

Stage = Literal["early", "building", "trusted", "deep"]


class ChosenStage(Row, Undoable):
    __tablename__ = "bond"

    stage: Mapped[Stage] = mapped_column(Text)
