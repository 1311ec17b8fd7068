"""The standpoint from which a person's time phrases are read and written."""

from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from tools.told import Told


@dataclass(frozen=True)
class Frame:
    """When and where the words were said, and the speaker's habits."""

    instant: datetime
    zone: ZoneInfo
    day_starts: time = time(4)
    day_first: bool = False
    # Gathers each instant that is put into words from here, by the zone that it was read in.
    told: list[tuple[ZoneInfo, Told]] = field(default_factory=list, compare=False, repr=False)

    @property
    def now(self) -> datetime:
        """The instant on the person's own wall clock."""
        return self.instant.astimezone(self.zone)

    @property
    def today(self) -> date:
        """The day the person is living in: at 01:30 it is still yesterday's date."""
        return self.day_of(self.instant)

    def day_of(self, instant: datetime) -> date:
        local = instant.astimezone(self.zone)
        return local.date() - timedelta(days=local.time() < self.day_starts)
