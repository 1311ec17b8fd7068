"""What the agents said to each other in a group: a part of the conversation's record."""

from datetime import datetime
from typing import Any

from sqlalchemy.orm import Mapped, mapped_column

from memory.columns import Row, Unswept


class Minutes(Row, Unswept):
    """A group's latest sitting. Remarks may paraphrase anything, so any erasing takes them all."""

    __tablename__ = "minutes"

    group: Mapped[str] = mapped_column(unique=True)
    at: Mapped[datetime]
    # Who answered for the group.
    speaker: Mapped[str]
    remarks: Mapped[list[dict[str, Any]]]
    # How it was settled, where the remarks don't show that.
    outcome: Mapped[str]
