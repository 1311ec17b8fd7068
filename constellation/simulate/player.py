"""Plays the steps of a script, and reports all that happens."""

from collections.abc import Callable, Iterable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from uuid import uuid4
from zoneinfo import ZoneInfo

from constellation import migrations
from constellation.config import Settings
from constellation.failures import sentence_for
from constellation.home import PRIVATE_FILE, Home
from constellation.simulate.script import NewPerson, ScriptError, Step
from constellation.simulate.simulation import Simulation
from constellation.surroundings import Surroundings
from constellation.values import Outgoing
from memory import backup


@dataclass(frozen=True)
class Event:
    """A step that is about to be played, a message that was sent, or the outcome of a call."""

    line: int
    at: datetime
    step: Step | None = None
    message: Outgoing | None = None
    result: Outgoing | None = None
    error: str | None = None


@dataclass
class Player:
    home: Home
    settings: Settings
    report: Callable[[Event], None]
    # Told where a database went that a `new` line displaced. None if it needn't be kept.
    set_aside: Callable[[Path], None] | None = None

    def __post_init__(self) -> None:
        self._line = 0
        self._empty_database = b""
        self._running = AsyncExitStack()

    async def play(self, steps: Iterable[tuple[int, Step]]) -> None:
        async with self._running:
            for index, (self._line, step) in enumerate(steps):
                if step.new or index == 0:
                    await self._start(step.at, step.new)
                else:
                    await self._simulation.advance(self._reached(step.at))
                self._report(step=step)
                await self._act(step)

    async def _start(self, at: datetime, new: NewPerson | None) -> None:
        await self._running.aclose()
        if new:
            self._clear_home(at)
        zone = (new and new.zone) or Surroundings.detect(self.settings).zone or "UTC"
        start = at if at.tzinfo else at.replace(tzinfo=ZoneInfo(zone))
        self._simulation = await self._running.enter_async_context(
            Simulation(self.home, self.settings, start, lambda m: self._report(message=m))
        )
        if new:
            day_starts = None if new.day_starts is None else new.day_starts.isoformat()
            await self._simulation.settle_in(Surroundings(new.zone, new.locale, day_starts))
        # A home that was played before knows its person's zone better than the machine does.
        self._simulation.clock.instant = (
            at if at.tzinfo else at.replace(tzinfo=self._simulation.zone)
        )
        await self._simulation.catch_up()

    def _clear_home(self, now: datetime) -> None:
        if self.set_aside and self.home.database.exists():
            copy = self.home.backups / f"before-new-person-{uuid4().hex[:8]}.db"
            backup.take(self.home.database, copy)
            self.set_aside(copy)
        backup.remove(self.home.database)
        # A script may start over hundreds of times, and copying is far quicker than migrating.
        if self._empty_database:
            self.home.database.touch(mode=PRIVATE_FILE)
            self.home.database.write_bytes(self._empty_database)
        else:
            migrations.upgrade(self.home.database, self.home.backups, now)
            self._empty_database = self.home.database.read_bytes()

    def _reached(self, at: datetime) -> datetime:
        now, zone = self._simulation.clock.now(), self._simulation.zone
        # In the hour that repeats when the clocks go back, the second reading may be meant.
        readings = [at] if at.tzinfo else [at.replace(tzinfo=zone, fold=fold) for fold in (0, 1)]
        for reading in readings:
            if reading.astimezone(UTC) >= now:
                return reading
        before = self._simulation.now.isoformat("T", "seconds")
        raise ScriptError(self._line, f"'at' goes back from {before}, which only 'new' may do")

    async def _act(self, step: Step) -> None:
        simulation = self._simulation
        if step.say is not None:
            await simulation.say(step.say)
        elif step.power:
            await (simulation.power_on() if step.power == "on" else simulation.power_off())
        elif step.call is not None:
            try:
                self._report(result=await simulation.call(step.call, step.args or {}))
            except BrokenPipeError:
                raise
            except Exception as error:
                self._report(error=sentence_for(error))

    def _report(
        self,
        step: Step | None = None,
        message: Outgoing | None = None,
        result: Outgoing | None = None,
        error: str | None = None,
    ) -> None:
        self.report(Event(self._line, self._simulation.now, step, message, result, error))
