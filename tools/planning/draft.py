"""A day plan on its way through the planning group, before any job has a time."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from tools.planning.fitting import Block
from tools.tasks.tables import Task

# A deadline this close goes ahead of older tasks.
PRESSING = timedelta(days=3)


@dataclass(frozen=True)
class Window:
    day: date
    start: datetime
    end: datetime

    def deadline_of(self, task: Task) -> date | None:
        """The task's deadline, if it is close."""
        return task.due_on if task.due_on and task.due_on <= self.day + PRESSING else None


@dataclass(frozen=True)
class Job:
    task: Task
    # The way into it.
    step: str | None = None
    # With its buffer.
    length: timedelta | None = None
    # It is for another day.
    waits: bool = False


@dataclass(frozen=True)
class Draft:
    window: Window
    fixed: list[Block]
    # The first gets the first choice of a time.
    jobs: list[Job]
    # What the person said with the request.
    wish: str = ""
    is_light: bool = False
