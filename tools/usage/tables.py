"""One row for each request to a model. It holds none of the words."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from memory.columns import Row, Unswept


class Request(Row, Unswept):
    __tablename__ = "model_requests"

    at: Mapped[datetime] = mapped_column(index=True)
    purpose: Mapped[str]
    agent: Mapped[str]
    model: Mapped[str]
    input_tokens: Mapped[int]
    # Those of the input that the provider had cached.
    cached_tokens: Mapped[int]
    output_tokens: Mapped[int]
    # None where the price isn't known, as on a server of the person's own.
    dollars: Mapped[float | None]
    failed: Mapped[bool]
