"""Joins the database, the clock and the preferences into a `Context` for each transaction."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from memory.clock import Clock
from memory.db import Database
from tools.context import Context, Preferences

T = TypeVar("T")


@dataclass(frozen=True)
class Transactions:
    db: Database
    clock: Clock
    preferences: Preferences

    async def run(self, work: Callable[[Context], T], *, commit: bool = True) -> T:
        return await self.db.run(
            lambda session: work(Context(session, self.clock.now(), self.preferences)),
            commit=commit,
        )
