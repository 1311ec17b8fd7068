"""What Pattern should hold and ring, in a few dicts, with none of its code."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time, timedelta

from tests.properties.rig import ZONE

# A one-off that rang and had no answer then lets go.
ANSWERABLE_FOR = timedelta(days=3)


@dataclass(frozen=True)
class Alarm:
    # None once a one-off has rung.
    at: datetime | None
    daily: time | None = None


@dataclass
class Deed:
    # What each (kind, name) held before it. None if it wasn't there.
    before: dict
    is_final: bool = False


def next_daily(hour, after):
    today = after.astimezone(ZONE).date()
    turns = (datetime.combine(today + timedelta(days), hour, ZONE) for days in (0, 1))
    return next(turn.astimezone(UTC) for turn in turns if turn > after)


class Model:
    def __init__(self):
        self.kept = defaultdict(dict)
        self.deeds = []
        # When each reminder should have reached the person, and its name.
        self.rings = []

    def do(self, *changes):
        """One turn. Each change is a kind, a name, and its new value or None."""
        self.deeds.append(Deed({(k, name): self.kept[k].get(name) for k, name, _ in changes}))
        for change in changes:
            self._put(*change)

    @property
    def can_undo(self):
        return bool(self.deeds) and not self.deeds[-1].is_final

    def undo(self):
        for (kind, name), value in self.deeds.pop().before.items():
            self._put(kind, name, value)

    def ring_until(self, now, *, on_time):
        """If not `on_time`, whatever fell due rings once, now."""
        for name, alarm in self.kept["reminder"].items():
            while alarm.at and alarm.at <= now:
                rang = alarm.at if on_time else now
                self.rings.append((rang, name))
                alarm = replace(alarm, at=next_daily(alarm.daily, rang) if alarm.daily else None)
                self.kept["reminder"][name] = alarm
                for deed in self.deeds:
                    deed.is_final |= ("reminder", name) in deed.before
        for name, rang in {name: rang for rang, name in self.rings}.items():
            if self.kept["reminder"].get(name) == Alarm(None) and now - rang >= ANSWERABLE_FOR:
                self._put("reminder", name, None)

    def _put(self, kind, name, value):
        if value is None:
            self.kept[kind].pop(name, None)
        else:
            self.kept[kind][name] = value
