"""What the operations on reminders give back."""

from dataclasses import dataclass
from datetime import datetime

from tools.context import Context
from tools.reminders.tables import Reminder


@dataclass(frozen=True)
class Scheduled:
    id: int
    text: str
    # The next ring, if there is one.
    due: datetime | None
    repeat: str | None
    nags: bool

    @classmethod
    def of(cls, ctx: Context, reminder: Reminder, due: datetime | None) -> "Scheduled":
        repeat = reminder.repeat.describe() if reminder.repeat else None
        return cls(reminder.id, reminder.text, due and ctx.local(due), repeat, reminder.nags)


@dataclass(frozen=True)
class Reminders:
    reminders: list[Scheduled]
