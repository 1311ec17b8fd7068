"""What the person asked of the policy, when they were last about, and what it decided."""

from datetime import datetime

from sqlalchemy import Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from memory.columns import OWN_WORDS, Row, Undoable


class Wishes(Row, Undoable):
    """One row."""

    __tablename__ = "attention_wishes"

    # Added to the configured number of nudges a day.
    budget_change: Mapped[int] = mapped_column(default=0)
    quiet_until: Mapped[datetime | None]
    presenting_until: Mapped[datetime | None]
    bad_week_until: Mapped[datetime | None]


class TopicWish(Row, Undoable):
    __tablename__ = "topic_wishes"

    topic: Mapped[str] = mapped_column(unique=True, info=OWN_WORDS)
    wanted: Mapped[bool]
    # "Less" sets it, and doubles it each time.
    days_apart: Mapped[int] = mapped_column(default=0)
    # Whether a topic is ignored is judged only on nudges sent since then.
    changed_at: Mapped[datetime]


class Presence(Row):
    """One row."""

    __tablename__ = "presence"

    heard_at: Mapped[datetime | None]
    # When nagging or a repeat first paused during this silence.
    paused_at: Mapped[datetime | None]
    # When Pattern last came back from being stopped or asleep.
    back_up_at: Mapped[datetime | None]
    sleeptime_at: Mapped[datetime | None]


class Decision(Row):
    """What became of one occasion for a nudge."""

    __tablename__ = "nudges"
    __table_args__ = (
        UniqueConstraint("topic", "occasion"),
        Index("ix_nudges_topic_sent", "topic", "sent_at"),
        Index("ix_nudges_topic_held", "topic", "held_at"),
        Row.__table_args__,
    )

    topic: Mapped[str] = mapped_column(info=OWN_WORDS)
    occasion: Mapped[str]
    about: Mapped[str | None]
    # Why it was last held back. None once it has been sent.
    held_because: Mapped[str | None] = mapped_column(info=OWN_WORDS)
    held_at: Mapped[datetime | None]
    # Nudges that went out as one message share this.
    sent_at: Mapped[datetime | None] = mapped_column(index=True)
    acted_on: Mapped[bool] = mapped_column(default=False)
