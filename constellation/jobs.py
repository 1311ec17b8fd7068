"""Runs the features' background jobs, each on its own, so that none holds up a tick."""

import asyncio
from collections.abc import Callable
from datetime import datetime, timedelta

import structlog

from memory.clock import Clock
from tools.context import Context
from tools.jobs import JOBS, Job
from tools.watch import each_isolated
from tools.workshop import Workshop

log = structlog.get_logger()

FIRST_RETRY = timedelta(minutes=1)
LONGEST_RETRY = timedelta(hours=1)
# So that a job which never stops being due can't take the processor.
BREATHER_SECONDS = 1.0


class Jobs:
    def __init__(self, workshop: Workshop, clock: Clock) -> None:
        self._workshop, self._clock = workshop, clock
        self._own: dict[str, Job] = {}
        self._due: dict[str, datetime] = {}
        self._running: dict[str, asyncio.Task[None]] = {}
        # For a job that has failed: when, and how long it now rests.
        self._failed: dict[str, tuple[datetime, timedelta]] = {}

    def add(self, name: str, job: Job) -> None:
        """A job of this runtime's own, beside those of the features."""
        self._own[name] = job

    def look(self, ctx: Context) -> None:
        """Ask each job when it is due."""
        due, questions = {}, {name: job.next_due for name, job in (JOBS | self._own).items()}
        for name, at in each_isolated(ctx, questions).items():
            if at:
                failed_at, rest = self._failed.get(name, (at, timedelta()))
                # A failure in the future means that the clock was put back.
                due[name] = at if failed_at > ctx.now else max(at, failed_at + rest)
        self._due = due

    def next_due(self) -> datetime | None:
        now = self._clock.now()
        return min((at for at in self._due.values() if at > now), default=None)

    def start(self, on_done: Callable[[], None]) -> None:
        """Set going whatever is due and isn't running yet."""

        async def run(name: str) -> None:
            await self._run(name)
            on_done()
            await asyncio.sleep(BREATHER_SECONDS)
            del self._running[name]
            on_done()

        for name in self._ready():
            if name not in self._running:
                self._running[name] = asyncio.create_task(run(name))

    async def settle(self) -> bool:
        """For a simulation: finish whatever is due, and say whether anything was."""
        ready = self._ready()
        for name in ready:
            await self._run(name)
        return bool(ready)

    async def stop(self) -> None:
        tasks = list(self._running.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _ready(self) -> list[str]:
        return [name for name, at in self._due.items() if at <= self._clock.now()]

    async def _run(self, name: str) -> None:
        try:
            await (JOBS | self._own)[name].work(self._workshop)
        except Exception:
            log.exception("job failed", job=name)
            rest = 2 * self._failed[name][1] if name in self._failed else FIRST_RETRY
            self._failed[name] = self._clock.now(), min(rest, LONGEST_RETRY)
        else:
            self._failed.pop(name, None)
