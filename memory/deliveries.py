"""The record of channels: how each letter fared on them, and where each one stands."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import ForeignKey, delete, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from memory.columns import Row, Unswept


class Delivery(Row, Unswept):
    """One letter on one channel. Tries that end the same way share a row, dated by the first."""

    __tablename__ = "deliveries"

    letter_id: Mapped[int] = mapped_column(ForeignKey("outbox.id", ondelete="CASCADE"), index=True)
    channel: Mapped[str]
    at: Mapped[datetime]
    # Why the channel didn't take it, such as "it was having an outage". None if it did.
    fault: Mapped[str | None]


class Post(Row, Unswept):
    """A message of Pattern's that stands on a service, where the person can reply to it."""

    __tablename__ = "posts"

    external_id: Mapped[str] = mapped_column(index=True)
    # The same on every try, so that a part which got through isn't posted again.
    nonce: Mapped[str] = mapped_column(index=True)
    letter_ids: Mapped[list[int]]
    at: Mapped[datetime]


class ChannelState(Row, Unswept):
    __tablename__ = "channel_states"

    channel: Mapped[str] = mapped_column(unique=True)
    # The service's id for the last message that was read.
    bookmark: Mapped[str | None]
    # What the person must mend, and the letter that tells them.
    trouble: Mapped[str | None]
    warning_id: Mapped[int | None]


def note(session: Session, letter_id: int, channel: str, at: datetime, fault: str | None) -> None:
    key = {"letter_id": letter_id, "channel": channel, "fault": fault}
    if session.scalar(select(Delivery.id).filter_by(**key)) is None:
        session.add(Delivery(at=at, **key))


def of_letter(session: Session, letter_id: int) -> list[Delivery]:
    query = select(Delivery).filter_by(letter_id=letter_id).order_by(Delivery.id)
    return list(session.scalars(query))


def taken(session: Session, letter_ids: Sequence[int]) -> dict[int, str]:
    """Those of these letters that a channel has taken, each with that channel."""
    query = select(Delivery.letter_id, Delivery.channel).filter_by(fault=None)
    rows = session.execute(query.where(Delivery.letter_id.in_(letter_ids)))
    return {row.letter_id: row.channel for row in rows}


def state_of(session: Session, channel: str) -> ChannelState:
    state = session.scalar(select(ChannelState).filter_by(channel=channel))
    if state is None:
        session.add(state := ChannelState(channel=channel))
    return state


def prune(session: Session, before: datetime) -> None:
    session.execute(delete(Post).where(Post.at < before))
