"""Time worked for a client."""

from datetime import date, datetime

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from memory.columns import Row, Undoable
from tools.calls import Ref


class Stint(Row, Undoable):
    """Once it is on an invoice it never changes. A correction is another stint, maybe negative."""

    __tablename__ = "client_hours"
    __table_args__ = (
        Index("ix_client_hours_client_day", "client_id", "day"),
        Index("ix_client_hours_client_invoice", "client_id", "invoice_id", "day"),
        Index("ix_client_hours_client_period", "client_id", "period_id"),
        Row.__table_args__,
    )

    client_id: Mapped[int] = mapped_column(ForeignKey("clients.id"))
    project_id: Mapped[int | None] = mapped_column(
        ForeignKey("client_projects.id", ondelete="SET NULL")
    )
    # The person's day on which it began.
    day: Mapped[date] = mapped_column(index=True)
    minutes: Mapped[int]
    note: Mapped[str] = mapped_column(default="")
    # Unknown if they only said how long.
    started_at: Mapped[datetime | None]
    # The focus period that it was counted from.
    period_id: Mapped[int | None] = mapped_column(
        ForeignKey("focus_periods.id", ondelete="SET NULL"), index=True
    )
    # A long run that ended with no word on how long it really was. It is asked about first.
    doubtful: Mapped[bool] = mapped_column(default=False)
    invoice_id: Mapped[int | None] = mapped_column(ForeignKey("invoices.id"), index=True)

    @property
    def ref(self) -> Ref:
        return Ref("hours", self.id)
