"""What passes between the runtime and its channels. Standard library only, for fast clients."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from tools.pictures import Picture
from tools.told import Told

Kind = Literal["reply", "reminder", "nudge"]

# Five times Discord's limit, and about four pages of brain dump.
MAX_MESSAGE_CHARS = 10_000

UNDO = "undo"


@dataclass(frozen=True)
class Gesture:
    """What a channel knows of a message besides its words."""

    # The key of the button that was pressed. The words are its label.
    button: str | None = None
    # The letters that it is a reply to. Empty if it replies to one that is no longer on record.
    replies_to: list[int] | None = None
    # The channel's id for the message that this is a new wording of.
    edits: str | None = None
    # The operation that a command names, and its arguments.
    op: str | None = None
    args: dict[str, str] = field(default_factory=dict)
    # For the reply to say, such as that an attachment couldn't be read.
    remark: str = ""


@dataclass(frozen=True)
class Inbound:
    """A message from the person. The same `channel` and `id` are only ever handled once."""

    channel: str
    id: str
    text: str
    sent_at: datetime
    gesture: Gesture | None = None


@dataclass(frozen=True)
class Action:
    """The receipt of one operation. `result` is plain JSON."""

    op: str
    writes: bool
    result: dict[str, Any]


@dataclass(frozen=True)
class Button:
    label: str
    # A letter's key, a colon, and the place of one of its choices or else `UNDO`.
    key: str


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
    # The rest is for channels that show more than text, and doesn't cross the socket.
    target: str | None = None
    # The keys of the letters that it delivers.
    letters: list[str] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)
    times: list[Told] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)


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
    # Why the daemon has refused the config as it now stands.
    settings_fault: str | None = None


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
