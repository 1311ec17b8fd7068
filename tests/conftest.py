"""A person to write scenarios with: the real runtime and database, on a simulated clock."""

import shutil
from contextlib import AsyncExitStack
from datetime import datetime, time, timedelta
from functools import partial
from zoneinfo import ZoneInfo

import pytest
from hypothesis import settings as hypothesis_settings

from constellation import migrations
from constellation.config import KEYS, Settings
from constellation.config_sections import read_section
from constellation.home import Home
from constellation.logs import configure_own_logs
from constellation.simulate.simulation import Simulation
from memory import db
from tests.providers import Provider

hypothesis_settings.register_profile("quick", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("quick")
# Left to itself, structlog draws every traceback with its variables, which takes seconds.
configure_own_logs("warning", None)


class SharedStatements(dict):
    """Each new engine would compile every statement again, which is a third of a short test."""

    def get(self, key):
        return super().get(key[1:])

    def __setitem__(self, key, compiled):
        super().__setitem__(key[1:], compiled)


db.create_engine = partial(
    db.create_engine, execution_options={"compiled_cache": SharedStatements()}
)

# A Tuesday.
MORNING = "2027-03-02T09:00"


class Person:
    def __init__(self, home, settings, start):
        self.home = home
        self._inbox = []
        self.simulation = Simulation(home, settings, start, self._receive)

    def _receive(self, message):
        self._inbox.append((self.simulation.now, message))

    @property
    def runtime(self):
        return self.simulation.runtime

    async def says(self, text):
        """Send a message, and give the reply."""
        await self.simulation.say(text)
        [entry] = [entry for entry in self._inbox if entry[1].kind == "reply"]
        self._inbox.remove(entry)
        return entry[1]

    async def waits(self, until=None, **span):
        """Let time pass: `until` the next "17:10", or an ISO time, or for `minutes=5`."""
        await self.simulation.advance(self._moment(until, span))

    async def laptop_sleeps(self, until=None, **span):
        await self.simulation.power_off()
        await self.waits(until, **span)
        await self.simulation.power_on()

    def received(self):
        """What has come unprompted since the last look."""
        entries, self._inbox = self._inbox, []
        return [message for _, message in entries]

    def received_at(self, kind=None):
        """When those came, or those of one kind, as ISO times on the person's clock."""
        entries, self._inbox = self._inbox, []
        return [at.isoformat("T", "minutes") for at, sent in entries if kind in (None, sent.kind)]

    async def calls(self, op, **args):
        return (await self.simulation.call(op, args)).actions[0].result

    async def tasks(self):
        listed = await self.runtime.call("task.list", {}, seen=False)
        return [task["title"] for task in listed.actions[0].result["tasks"]]

    async def reminders(self):
        """Each one's text, and its next ring as a local time to the minute."""
        listed = await self.runtime.call("reminder.list", {}, seen=False)
        return [(r["text"], r["due"][:16]) for r in listed.actions[0].result["reminders"]]

    def _moment(self, until, span):
        now = self.simulation.now
        if until is None:
            return self.simulation.clock.now() + timedelta(**span)
        if "T" in until:
            return datetime.fromisoformat(until).replace(tzinfo=now.tzinfo)
        today = datetime.combine(now.date(), time.fromisoformat(until), now.tzinfo)
        return today if today >= now else today + timedelta(days=1)


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Migrated once, since copying it is far quicker."""
    folder = tmp_path_factory.mktemp("empty")
    migrations.upgrade(folder / "pattern.db", folder, datetime.fromisoformat(MORNING))
    return folder / "pattern.db"


@pytest.fixture
async def new_person(tmp_path_factory, empty_database):
    async with AsyncExitStack() as stack:

        async def make(at=MORNING, zone="Europe/London", locale="en_GB", home=None, **settings):
            home = home or Home.at(tmp_path_factory.mktemp("home"))
            home.create()
            if not home.database.exists():
                shutil.copy(empty_database, home.database)
            settings.setdefault("embedder", "off")
            tables = {name: settings.pop(name) for name in [*settings] if name not in KEYS}
            settings["sections"] = {k: read_section(k, v, "a test") for k, v in tables.items()}
            start = datetime.fromisoformat(at).replace(tzinfo=ZoneInfo(zone))
            person = Person(home, Settings(zone=zone, locale=locale, **settings), start)
            await stack.enter_async_context(person.simulation)
            return person

        yield make


@pytest.fixture
async def person(new_person):
    return await new_person()


@pytest.fixture
def provider():
    scripted = Provider()
    yield scripted
    scripted.stop()
