"""The daily backup. It has a thread and a connection of its own, so no reminder waits for it."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import datetime

from constellation.data import backups
from constellation.failures import sentence_for
from constellation.home import Home
from memory.clock import Clock
from memory.errors import PatternError
from tools.context import Context
from tools.jobs import Job
from tools.workshop import Workshop

FAILED = "Today's backup didn't work"


def daily_backup(home: Home, clock: Clock, report: Callable[[str, str], Awaitable[None]]) -> Job:
    newest = backups.dailies(home, clock.now())[:1]
    last = newest[0].at if newest else None
    has_told = False

    def next_due(ctx: Context) -> datetime:
        return last + backups.EVERY if last and last <= ctx.now else ctx.now

    async def work(_workshop: Workshop) -> None:
        nonlocal last, has_told
        now = clock.now()
        try:
            await asyncio.to_thread(backups.make_daily, home, now)
        except (PatternError, OSError) as error:
            if not has_told:
                has_told = True
                await report(f"{FAILED}, so I'll keep trying. {sentence_for(error)}", FAILED)
            raise
        last, has_told = now, False

    return Job(next_due, work)
