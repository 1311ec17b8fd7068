"""An invoice, its lines and its payments."""

from datetime import date
from decimal import Decimal

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from memory.columns import OWN_WORDS, Row, Undoable
from tools.calls import Ref
from tools.clients.tables import Exact, Priced


class Invoice(Priced, Row, Undoable):
    """What it says is copied in when it is issued, and is never worked out again."""

    __tablename__ = "invoices"
    __table_args__ = (Index("ix_invoices_client_open", "client_id", "is_open"), Row.__table_args__)

    client_id: Mapped[int] = mapped_column(ForeignKey("clients.id"))
    addressee: Mapped[str]
    # One that was recorded without its number is given none, since the client never saw ours.
    number: Mapped[str | None]
    what: Mapped[str] = mapped_column(default="")
    issued_on: Mapped[date]
    sent_on: Mapped[date | None]
    due_on: Mapped[date | None]
    voided_on: Mapped[date | None]
    # It is neither void nor paid in full.
    is_open: Mapped[bool] = mapped_column(default=True, index=True)

    @property
    def ref(self) -> Ref:
        return Ref("invoice", self.id)


class InvoiceLine(Row, Undoable):
    __tablename__ = "invoice_lines"

    invoice_id: Mapped[int] = mapped_column(ForeignKey("invoices.id"), index=True)
    text: Mapped[str]
    minutes: Mapped[int]
    rate: Mapped[Decimal] = mapped_column(Exact, info=OWN_WORDS)
    amount: Mapped[Decimal] = mapped_column(Exact, info=OWN_WORDS)


class Payment(Row, Undoable):
    """In its invoice's currency."""

    __tablename__ = "invoice_payments"

    invoice_id: Mapped[int] = mapped_column(ForeignKey("invoices.id"), index=True)
    day: Mapped[date]
    amount: Mapped[Decimal] = mapped_column(Exact, info=OWN_WORDS)
