from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tools.when import Frame


@pytest.fixture
def said_at():
    """A frame for a local time. The default is a Tuesday morning in London."""

    def frame(local="2027-03-02 10:00", zone="Europe/London", **habits):
        place = ZoneInfo(zone)
        return Frame(datetime.fromisoformat(local).replace(tzinfo=place), place, **habits)

    return frame


@pytest.fixture
def shown():
    """The time or the day of an answer, as the tables in these tests write it."""

    def show(when):
        if when is None:
            return None
        return f"{when.at:%Y-%m-%d %H:%M}" if when.at else str(when.day)

    return show


@pytest.fixture
def turns():
    """The first turns of a repeat, with their UTC offsets."""

    def first(when, frame, count):
        found, turn = [], when.at
        while turn and len(found) < count:
            found.append(f"{turn:%Y-%m-%d %H:%M%z}")
            turn = when.repeat.after(turn, frame.zone)
        return found

    return first
