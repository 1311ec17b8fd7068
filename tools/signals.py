"""How one feature learns of a change in another, inside the same transaction."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Generic, Literal, TypeVar
from zoneinfo import ZoneInfo

from memory.outbox import Letter
from tools.calls import Ref
from tools.context import Context

T = TypeVar("T")


class Signal(Generic[T]):
    def __init__(self) -> None:
        self._listeners: list[Callable[[Context, T], None]] = []

    def listen(self, listener: Callable[[Context, T], None]) -> Callable[[Context, T], None]:
        self._listeners.append(listener)
        return listener

    def send(self, ctx: Context, value: T) -> None:
        for listener in self._listeners:
            listener(ctx, value)


@dataclass(frozen=True)
class Reworded:
    thing: Ref
    text: str


@dataclass(frozen=True)
class Noted:
    id: int
    # Empty once the note is deleted.
    text: str


@dataclass(frozen=True)
class TakenUp:
    """A task was added, broken down, or given a place in a plan for a day."""

    title: str
    how: Literal["added", "broken down", "planned"]
    day: date | None = None


# The person sent a message, and it has been handled. What listeners change is not undoable.
heard: Signal[None] = Signal()
# They said hello after this long away. Listeners may add to the reply.
returned: Signal[timedelta] = Signal()
# A thing was finished, shelved or removed, so nothing should ring about it any more.
closed: Signal[Ref] = Signal()
# The person answered "done" to a reminder about this thing.
reported_done: Signal[Ref] = Signal()
# A turn about this thing was taken back.
undone: Signal[Ref] = Signal()
reworded: Signal[Reworded] = Signal()
# One of the person's notes was kept, reworded or deleted. Listeners may add to the reply.
noted: Signal[Noted] = Signal()
# A reminder was set. Listeners may add to the reply.
planned: Signal[Ref] = Signal()
# A reminder may have another time now, or none.
rescheduled: Signal[Ref] = Signal()
# The person's zone has changed from this one.
left_zone: Signal[ZoneInfo] = Signal()
# A tick has put this in the outbox. A listener that drops it must see to its sending.
posted: Signal[Letter] = Signal()
# An earlier copy of the database has been put back. What fell due up to this instant must not
# ring or be sent. Listeners may say what the person should know of it.
restored: Signal[datetime] = Signal()
# Listeners may add to the reply.
taken_up: Signal[TakenUp] = Signal()
# These things, such as "message:12", are about to be erased.
erasing: Signal[set[str]] = Signal()
