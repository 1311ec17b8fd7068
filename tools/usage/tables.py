"""One row for each request to a model. It holds none of the words."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from memory.columns import OWN_WORDS, Row


class Request(Row):
    __tablename__ = "model_requests"

    at: Mapped[datetime] = mapped_column(index=True)
    purpose: Mapped[str] = mapped_column(info=OWN_WORDS)
    agent: Mapped[str] = mapped_column(info=OWN_WORDS)
    model: Mapped[str] = mapped_column(info=OWN_WORDS)
    input_tokens: Mapped[int]
    # Those of the input that the provider had cached.
    cached_tokens: Mapped[int]
    output_tokens: Mapped[int]
    # None where the price isn't known, as on a server of the person's own.
    dollars: Mapped[float | None]
    failed: Mapped[bool]
