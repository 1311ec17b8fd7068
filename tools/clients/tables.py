"""A client, a project of theirs, and an hourly rate."""

from datetime import date, datetime
from decimal import Decimal

from sqlalchemy import Dialect, ForeignKey, Text, TypeDecorator
from sqlalchemy.orm import Mapped, mapped_column

from memory.columns import OWN_WORDS, Row, Undoable
from tools.calls import Ref
from tools.clients.money import Money


class Exact(TypeDecorator[Decimal]):
    """An amount, kept as its digits. SQLite would keep a number as a float."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Decimal | None, dialect: Dialect) -> str | None:
        return None if value is None else f"{value:f}"

    def process_result_value(self, value: str | None, dialect: Dialect) -> Decimal | None:
        return None if value is None else Decimal(value)


class Priced:
    amount: Mapped[Decimal] = mapped_column(Exact, info=OWN_WORDS)
    currency: Mapped[str] = mapped_column(info=OWN_WORDS)

    @property
    def money(self) -> Money:
        return Money(self.amount, self.currency)


class Client(Row, Undoable):
    __tablename__ = "clients"

    name: Mapped[str]
    # That of their last rate or invoice. A bare number is taken to be in it.
    currency: Mapped[str | None] = mapped_column(info=OWN_WORDS)
    # When they were added, or when the person last said that they had been in touch.
    in_touch_at: Mapped[datetime]
    # The work is over, so their silence is no news. More work or an invoice takes it back.
    ended: Mapped[bool] = mapped_column(default=False)

    @property
    def ref(self) -> Ref:
        return Ref("client", self.id)


class Project(Row, Undoable):
    __tablename__ = "client_projects"

    client_id: Mapped[int] = mapped_column(ForeignKey("clients.id"))
    name: Mapped[str]


class Rate(Priced, Row, Undoable):
    """For an hour. With no client, it is the person's usual one."""

    __tablename__ = "hourly_rates"

    client_id: Mapped[int | None] = mapped_column(ForeignKey("clients.id"))
    project_id: Mapped[int | None] = mapped_column(ForeignKey("client_projects.id"))
    since: Mapped[date]
