"""Joins the database, the clock and the preferences into a `Context` for each transaction."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy.orm import Session

from memory.clock import Clock
from memory.db import Database
from memory.errors import StorageError
from tools.context import Context, Preferences
from tools.meaning import Meaning, NeedsMeaning

T = TypeVar("T")


@dataclass(frozen=True)
class Transactions:
    db: Database
    clock: Clock
    preferences: Preferences
    embed: Callable[[str], Awaitable[Meaning]] | None = None

    async def run(
        self, work: Callable[[Context], T], *, commit: bool = True, foreseen: str | None = None
    ) -> T:
        """Work that asks for a text's meaning is rolled back, and run again once that is known.

        A text that is `foreseen` is embedded first, which saves that attempt.
        """
        meanings = {foreseen: await self._meaning_of(foreseen)} if foreseen else {}
        carried: dict[str, Any] = {}

        def in_context(session: Session) -> tuple[T, bool]:
            ctx = Context(session, self.clock.now(), self.preferences)
            ctx.meanings, ctx.carried = meanings, carried
            return work(ctx), ctx.scrubs

        while True:
            try:
                result, scrubs = await self.db.run(in_context, commit=commit)
                break
            except NeedsMeaning as need:
                meanings[need.text] = await self._meaning_of(need.text)
        if scrubs:
            # The commit stands even if this fails, and closing the file scrubs it too.
            with suppress(StorageError):
                await self.db.scrub()
        return result

    async def _meaning_of(self, text: str) -> Meaning:
        return await self.embed(text) if self.embed else Meaning(None)
