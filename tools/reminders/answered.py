"""Where reminders meet the record of care: how one was answered, and what a ring should add."""

from collections.abc import Callable
from dataclasses import dataclass

from tools.context import Context
from tools.reminders.tables import Occurrence, Reminder
from tools.signals import Signal


@dataclass(frozen=True)
class Doses:
    """ "Done" was said, and reached these reminders to take medicine."""

    reminders: list[Reminder]
    # The words picked out one thing and no other.
    singled_out: bool


# The listener closes their turns, once it is sure that each dose was taken.
doses_done: Signal[Doses] = Signal()
# Any other turn was done, or any turn was skipped.
turn_closed: Signal[Occurrence] = Signal()

# A sentence to follow a ring, or an empty one.
RingNote = Callable[[Context, Occurrence], str]
RING_NOTES: list[RingNote] = []


def ring_note(note: RingNote) -> RingNote:
    RING_NOTES.append(note)
    return note
