"""Joins the database, the clock and the preferences into a `Context` for each transaction."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from sqlalchemy.orm import Session

from memory.clock import Clock
from memory.db import Database
from memory.errors import StorageError
from tools.context import Context, Preferences

T = TypeVar("T")


@dataclass(frozen=True)
class Transactions:
    db: Database
    clock: Clock
    preferences: Preferences

    async def run(self, work: Callable[[Context], T], *, commit: bool = True) -> T:
        def in_context(session: Session) -> tuple[T, bool]:
            ctx = Context(session, self.clock.now(), self.preferences)
            return work(ctx), ctx.scrubs

        result, scrubs = await self.db.run(in_context, commit=commit)
        if scrubs:
            # The commit stands even if this fails, and closing the file scrubs it too.
            with suppress(StorageError):
                await self.db.scrub()
        return result
