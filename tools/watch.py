"""Watches: the rules that a tick runs to find what the person should be told."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from tools.calls import Choice, Ref
from tools.context import Context


@dataclass(frozen=True)
class Notice:
    """Something that the person asked to be told."""

    subject: Ref
    due_at: datetime
    # The whole message, as it reads on time.
    text: str
    # The thing's name, for a late message or a digest.
    summary: str
    # Its name where others may look.
    glance: str
    choices: list[Choice]
    # It only repeats an earlier notice, so it adds nothing to one that is still unread.
    is_echo: bool = False


@dataclass(frozen=True)
class Watch:
    # Moves what is due on to its next state, and says what to tell the person.
    due: Callable[[Context], list[Notice]]
    next_due: Callable[[Context], datetime | None]
    # Asked just before sending: the person may have dealt with the thing meanwhile.
    still_wanted: Callable[[Context, Ref], bool]


# By the kind of subject that each one raises.
WATCHES: dict[str, Watch] = {}
