"""A pattern, its evidence, what it is found from, and the plans made of it."""

from datetime import datetime, time
from typing import Literal

from sqlalchemy import ForeignKey, Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from memory.columns import BY_LINE, OWN_WORDS, Row, Undoable, Unswept
from tools.calls import Ref

Area = Literal["life", "code"]
# An "echo" is found in what the person says, and a "record" pattern in what they log.
Source = Literal["echo", "record", "code"]
State = Literal["suggested", "confirmed", "rejected"]
# Stands between "I'll" and a plan's text.
Manner = Literal["ask you about", "remind you about", "remind you to"]


class Pattern(Row, Undoable):
    __tablename__ = "patterns"
    __table_args__ = (UniqueConstraint("source", "key"), Row.__table_args__)

    area: Mapped[Area] = mapped_column(Text, index=True)
    source: Mapped[Source] = mapped_column(Text)
    # What its finder knows it by, however it is worded. An echo is known by its evidence.
    key: Mapped[str | None] = mapped_column(info=OWN_WORDS)
    category: Mapped[str] = mapped_column(info=OWN_WORDS)
    # What it bears on, such as the kind of task "call".
    tags: Mapped[list[str]] = mapped_column(default=list, info=OWN_WORDS)
    # Empty for an echo that nobody has worded, which is then told by quoting its evidence.
    text: Mapped[str] = mapped_column(default="", info=BY_LINE)
    worded_by: Mapped[Literal["finder", "model", "person"]] = mapped_column(Text, default="finder")
    earlier: Mapped[list[str]] = mapped_column(default=list, info=BY_LINE)
    state: Mapped[State] = mapped_column(Text, default="suggested")
    # Its confidence on the day of its latest evidence, from 0 to 1.
    strength: Mapped[float]
    found_at: Mapped[datetime]
    seen_at: Mapped[datetime]
    # When the person last confirmed, rejected or reworded it.
    judged_at: Mapped[datetime | None]

    @property
    def ref(self) -> Ref:
        return Ref("pattern", self.id)


def _of_a_pattern(*, unique: bool = False) -> Mapped[int]:
    key = ForeignKey("patterns.id", ondelete="CASCADE")
    return mapped_column(key, unique=unique, index=not unique)


class Evidence(Row):
    __tablename__ = "pattern_evidence"

    pattern_id: Mapped[int] = _of_a_pattern()
    observation_id: Mapped[int | None] = mapped_column(
        ForeignKey("observations.id", ondelete="CASCADE"), index=True
    )
    at: Mapped[datetime]
    text: Mapped[str]
    # Where it is from: a thing such as "message:12" or "task:3", or a place in a file.
    place: Mapped[str] = mapped_column(default="")


class Use(Row):
    """Kept apart from the pattern, so that counting a use never blocks an undo."""

    __tablename__ = "pattern_uses"

    pattern_id: Mapped[int] = _of_a_pattern(unique=True)
    times: Mapped[int] = mapped_column(default=0)
    # When it was last brought up beside a task.
    mentioned_at: Mapped[datetime | None]
    # When the person was last shown it to look at.
    shown_at: Mapped[datetime | None]


class Gist(Row, Unswept):
    """What a pattern is about, as a vector."""

    __tablename__ = "pattern_vectors"

    pattern_id: Mapped[int] = _of_a_pattern(unique=True)
    model: Mapped[str] = mapped_column(info=OWN_WORDS)
    vector: Mapped[bytes]


class Observation(Row, Unswept):
    """A message or a note that tells of the person's life. It holds no words of its own."""

    __tablename__ = "observations"

    message_id: Mapped[int | None] = mapped_column(
        ForeignKey("messages.id", ondelete="CASCADE"), unique=True
    )
    entry_id: Mapped[int | None] = mapped_column(
        ForeignKey("entries.id", ondelete="CASCADE"), index=True
    )
    # The note's checksum when it was read. A note that is corrected stops being evidence.
    checksum: Mapped[int | None]
    at: Mapped[datetime] = mapped_column(index=True)
    model: Mapped[str | None] = mapped_column(info=OWN_WORDS)
    vector: Mapped[bytes | None]


class Progress(Row):
    """One row: how far the search for patterns has got."""

    __tablename__ = "pattern_progress"

    last_message: Mapped[int]
    last_entry: Mapped[int]
    passed_at: Mapped[datetime | None]
    # Stands for all that the last clustering was made from, so that none is repeated.
    clustered: Mapped[str] = mapped_column(info=OWN_WORDS)


class Plan(Row, Undoable):
    """If this, then that."""

    __tablename__ = "pattern_plans"

    pattern_id: Mapped[int | None] = mapped_column(
        ForeignKey("patterns.id", ondelete="SET NULL"), index=True
    )
    # A kind of day, which goes with a time, or a kind of task, which has none.
    cue: Mapped[str] = mapped_column(info=OWN_WORDS)
    at: Mapped[time | None]
    manner: Mapped[Manner] = mapped_column(Text)
    text: Mapped[str]
    created_at: Mapped[datetime]
    stopped_at: Mapped[datetime | None]

    @property
    def ref(self) -> Ref:
        return Ref("ifthen", self.id)


class Firing(Row, Undoable):
    __tablename__ = "pattern_plan_firings"

    plan_id: Mapped[int] = mapped_column(
        ForeignKey("pattern_plans.id", ondelete="CASCADE"), index=True
    )
    at: Mapped[datetime]
    answer: Mapped[Literal["done", "not today"] | None] = mapped_column(Text)
