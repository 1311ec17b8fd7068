"""What passes between the runtime and its channels. Standard library only, for fast clients."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

Kind = Literal["reply", "reminder", "nudge"]

# Five times Discord's limit, and about four pages of brain dump.
MAX_MESSAGE_CHARS = 10_000


@dataclass(frozen=True)
class Inbound:
    """A message from the person. The same `channel` and `id` are only ever handled once."""

    channel: str
    id: str
    text: str
    sent_at: datetime


@dataclass(frozen=True)
class Action:
    """The receipt of one operation. `result` is plain JSON."""

    op: str
    writes: bool
    result: dict[str, Any]


@dataclass(frozen=True)
class Outgoing:
    """A message to the person."""

    # The same on every attempt to deliver it, so that a channel can drop a repeat.
    id: int
    kind: Kind
    agent: str
    text: str
    # Quick answers. The person picks one by sending its number, from 1, or its label.
    choices: list[str] = field(default_factory=list)
    # The wording for places where others may look, such as a desktop notification.
    glance: str = ""
    intents: list[str] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    # The person's words that this answers must not be kept, in line history or anywhere else.
    private: bool = False


@dataclass(frozen=True)
class Upcoming:
    """Something that will ring. `text` is safe for others to see."""

    text: str
    due: datetime


@dataclass(frozen=True)
class Status:
    """What a status line shows."""

    zone: str
    next: Upcoming | None
    timers: list[Upcoming]
    # Reminders that have rung and that no chat has shown yet.
    waiting: int


@dataclass(frozen=True)
class Welcome:
    """What a chat needs when it opens."""

    # Pattern's opening words on the very first run; None from then on.
    greeting: Outgoing | None
    # Each agent's lower-case name, and its colour as an ANSI colour name such as "cyan".
    colours: dict[str, str]
    # Openings worth completing, such as "remind me to " and "@flux ".
    completions: list[str]
    # What the person typed before, oldest first. Clients keep no history file of their own.
    history: list[str]
