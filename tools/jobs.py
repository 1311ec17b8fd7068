"""Background work that is too slow for a tick. A feature defines it in its `jobs.py`."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime

from tools.context import Context
from tools.workshop import Workshop


@dataclass(frozen=True)
class Job:
    # Asked at every tick, so it is one cheap query. None while there is nothing to do.
    next_due: Callable[[Context], datetime | None]
    # Does all that is due, and writes whatever moves `next_due` on. It may be cut off anywhere.
    work: Callable[[Workshop], Awaitable[None]]


JOBS: dict[str, Job] = {}
