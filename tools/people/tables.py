"""Someone in the person's life, their yearly dates, and what is coming up for them."""

from datetime import date, datetime

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from memory.columns import BY_LINE, Row, Undoable
from tools.calls import Ref


class Contact(Row, Undoable):
    __tablename__ = "people"

    # Either may be all that is known.
    name: Mapped[str | None]
    # In the person's own word, such as "mum".
    relation: Mapped[str | None]
    nicknames: Mapped[list[str]] = mapped_column(default=list, info=BY_LINE)
    # These and the card's id tell a guest, or a card imported again, from a namesake.
    emails: Mapped[list[str]] = mapped_column(default=list, info=BY_LINE)
    card: Mapped[str | None]

    @property
    def ref(self) -> Ref:
        return Ref("person", self.id)


class YearlyDate(Row, Undoable):
    __tablename__ = "dates"
    __table_args__ = (Index("ix_dates_month", "month", "day"), Row.__table_args__)

    # None for the person's own.
    person_id: Mapped[int | None] = mapped_column(ForeignKey("people.id"), index=True)
    # Such as "birthday".
    what: Mapped[str]
    month: Mapped[int]
    day: Mapped[int]
    year: Mapped[int | None]
    added_at: Mapped[datetime]
    is_imported: Mapped[bool] = mapped_column(default=False)
    # The note that it was read from, and that it follows.
    note_id: Mapped[int | None]

    @property
    def ref(self) -> Ref:
        return Ref("date", self.id)


class Happening(Row, Undoable):
    """Something in another's life that is worth asking about afterwards."""

    __tablename__ = "follow_ups"

    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"))
    what: Mapped[str]
    # From when it can be asked about.
    ask_at: Mapped[datetime] = mapped_column(index=True)
    day: Mapped[date]
    note_id: Mapped[int | None]

    @property
    def ref(self) -> Ref:
        return Ref("happening", self.id)
