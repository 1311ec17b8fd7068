"""A task as a file words it, and as it is ready to be added."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any


@dataclass
class Written:
    line: int
    title: str
    is_done: bool = False
    # The words for its deadline, and for when it is planned, which may be a time or a repeat.
    due: str = ""
    planned: str = ""
    repeat: str = ""
    # The zone of its times, if the file names one.
    zone: str = ""
    # The heading, project or task that it stands under.
    under: str = ""
    notes: list[str] = field(default_factory=list)
    # Completes "Line 7 …", if the row can't be used.
    fault: str = ""
    # The file that it is in, where a zip has several.
    file: str = ""
    # A line among the tasks that isn't marked as one.
    is_remark: bool = False

    @property
    def is_open(self) -> bool:
        return not (self.is_done or self.is_remark)


@dataclass(frozen=True)
class Item:
    title: str
    # The same each time that the file is read, even if its date has changed.
    fingerprint: str
    due_on: date | None
    rings_at: datetime | None
    # A `Recurrence`.
    rule: dict[str, Any] | None
    note: str
