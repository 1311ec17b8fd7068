"""The one source of the current time."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Protocol


class Clock(Protocol):
    def now(self) -> datetime:
        """The current instant, in UTC."""


class SystemClock:
    def now(self) -> datetime:
        return datetime.now(UTC)


@dataclass
class SimulatedClock:
    """A clock that moves only when `instant` is set."""

    instant: datetime

    def now(self) -> datetime:
        return self.instant.astimezone(UTC)
