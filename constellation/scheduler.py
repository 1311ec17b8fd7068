"""Wakes a job when it is next due. The database says what is due; this only keeps time."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import structlog
from apscheduler.schedulers.asyncio import AsyncIOScheduler

from memory.clock import Clock

log = structlog.get_logger()

# Timers stand still while a laptop sleeps, and APScheduler misses a jump of the clock. Waking
# this often whatever it says bounds the delay after either, for a millisecond or two of work.
HEARTBEAT = timedelta(seconds=20)


class Alarm:
    """Runs one job again and again: when it says it is next due, or when woken."""

    def __init__(self, name: str, job: Callable[[], Awaitable[datetime | None]]) -> None:
        self._name, self._job = name, job
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def keep(self, scheduler: AsyncIOScheduler, clock: Clock) -> None:
        while True:
            self._woken.clear()
            try:
                due = await self._job()
            except Exception:
                # Nothing may end the loop that every reminder depends on.
                log.exception("job failed", job=self._name)
                due = None
            if due is not None and (wait := due - clock.now()) < HEARTBEAT:
                at = datetime.now(UTC) + wait
                scheduler.add_job(
                    self._ring, "date", run_date=at, id=self._name, replace_existing=True
                )
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT.total_seconds()):
                    await self._woken.wait()

    async def _ring(self) -> None:
        self.wake()


def start_scheduler() -> AsyncIOScheduler:
    # By default APScheduler drops a job that is more than a second late.
    scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})
    scheduler.start()
    return scheduler
