"""The real runtime and its SQLite file, driven from code that isn't async."""

import asyncio
import shutil
import sys
from contextlib import closing, contextmanager
from datetime import datetime
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

import structlog

from constellation import migrations, turns
from constellation.config import Settings
from constellation.home import Home
from constellation.simulate.simulation import Simulation
from memory.driver import sqlite
from tools import executor
from tools.calls import Call

ZONE = ZoneInfo("Europe/London")
# A Friday. The clocks go forward on the Sunday.
START = datetime(2027, 3, 26, 9, tzinfo=ZONE)


@cache
def _empty_database():
    with TemporaryDirectory() as folder:
        path = Path(folder) / "pattern.db"
        migrations.upgrade(path, Path(folder), START)
        return path.read_bytes()


@contextmanager
def logged_failures():
    """A turn or a tick that fails is logged, and the runtime goes on. Here, it is raised."""
    caught = []

    def catch(_logger, method, event):
        if method in ("exception", "error"):
            caught.append(sys.exception() or AssertionError(event["event"]))
            raise structlog.DropEvent
        return event

    processors = structlog.get_config()["processors"]
    processors.insert(0, catch)
    try:
        yield
    finally:
        processors.remove(catch)
    if caught:
        raise caught[0]


class Rig:
    def __init__(self, start=START, embedder="off"):
        self._folder, self._runner = TemporaryDirectory(), asyncio.Runner()
        self._settings = Settings(zone=ZONE.key, locale="en_GB", embedder=embedder)
        self.folder = Path(self._folder.name)
        # Each message that was sent, with when.
        self.sent = []
        self.simulation = None
        home = Home.at(self.folder / "home")
        home.create()
        home.database.write_bytes(_empty_database())
        self.move_to(home, start)

    def move_to(self, home, now):
        if self.simulation:
            self.run(self.simulation.power_off())
        self.home = home
        self.simulation = Simulation(home, self._settings, now, self._receive)
        self.run(self.simulation.power_on())

    def close(self):
        self.run(self.simulation.power_off())
        self._runner.close()
        self._folder.cleanup()

    @property
    def now(self):
        return self.simulation.clock.now()

    def run(self, work):
        with logged_failures():
            return self._runner.run(work)

    def hear(self, message):
        replies = []

        async def answer(reply):
            replies.append(reply)

        self.run(self.simulation.runtime.hear(message, answer))
        [reply] = replies
        return reply

    def look(self, calls):
        """The result of each operation, by its name. They share a transaction, for speed."""

        def work(ctx):
            turns.begin(ctx)
            for op, args in calls.items():
                executor.run(ctx, Call(op, args))
            return {receipt.op: receipt.result for receipt in ctx.receipts}

        return self.in_context(work)

    def in_context(self, work):
        return self.run(self.simulation.runtime.transactions.run(work, commit=False))

    def rows(self, query, *values):
        """Read through a connection of its own, so only what is committed shows."""
        with closing(sqlite.connect(str(self.home.database))) as connection:
            return connection.execute(query, values).fetchall()

    def spare_home(self, name):
        shutil.rmtree(self.folder / name, ignore_errors=True)
        home = Home.at(self.folder / name)
        home.create()
        return home

    def _receive(self, message):
        self.sent.append((self.now, message))
