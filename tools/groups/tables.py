"""Groups made in chat, and the messages that agents send."""

from datetime import datetime
from typing import Any, Literal

from sqlalchemy import Text
from sqlalchemy.orm import Mapped, mapped_column

from memory.columns import OWN_WORDS, Row, Undoable


class OwnGroup(Row, Undoable):
    """It takes the place of a shipped or configured group of the same name."""

    __tablename__ = "groups"

    name: Mapped[str] = mapped_column(unique=True)
    # A `Makeup`.
    makeup: Mapped[dict[str, Any]] = mapped_column(info=OWN_WORDS)


Addressee = Literal["person", "agent", "group", "sleeptime"]
# "waiting" for the job, which marks it "reading" before any model sees it.
# "proposed" to the attention policy.
State = Literal["waiting", "reading", "proposed", "done"]


class Dispatch(Row):
    """One message from `send_message`, or a nudge on its way through the sleeptime group."""

    __tablename__ = "agent_messages"

    at: Mapped[datetime]
    sender: Mapped[str] = mapped_column(info=OWN_WORDS)
    kind: Mapped[Addressee] = mapped_column(Text)
    # The agent's or the group's name. For the person, a channel's name or nothing.
    to: Mapped[str] = mapped_column(info=OWN_WORDS)
    text: Mapped[str]
    state: Mapped[State] = mapped_column(Text, index=True)
    # The turn that set it all off. The messages that follow from one turn share its budget.
    chain: Mapped[int] = mapped_column(default=0, index=True)
    hop: Mapped[int] = mapped_column(default=1)
    # The agents' turns that it takes from that budget.
    turns: Mapped[int] = mapped_column(default=0)
    # The chain began with the person.
    is_prompted: Mapped[bool] = mapped_column(default=False)
    # It answers an earlier message, so it gets no answer itself.
    is_answer: Mapped[bool] = mapped_column(default=False)
    # For a nudge: the letter that is held back for it.
    letter_id: Mapped[int | None]
