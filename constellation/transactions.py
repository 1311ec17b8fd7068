"""Joins the database, the clock and the preferences into a `Context` for each transaction."""

from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy.orm import Session

from agents.groups.council import AgentCouncil
from memory.clock import Clock
from memory.db import Database
from memory.errors import StorageError
from memory.store import MemoryStore
from memory.supplied import Supplied
from tools.context import Context, Preferences
from tools.meaning import Meaning, NeedsMeaning
from tools.workshop import NeedsWork, Workshop

T = TypeVar("T")


@dataclass
class Transactions:
    db: Database
    clock: Clock
    preferences: Preferences
    embed: Callable[[str], Awaitable[Meaning]] | None = None
    store: MemoryStore | None = None
    workshop: Workshop | None = None

    async def run(
        self,
        work: Callable[[Context], T],
        *,
        commit: bool = True,
        foreseen: str | None = None,
        known: dict[str, Any] | None = None,
    ) -> T:
        """Work that asks for something slow is rolled back, and run again once that is known.

        A text that is `foreseen` is embedded first, which saves that attempt. So does slow work
        whose result is `known`.
        """
        meanings = {foreseen: await self._meaning_of(foreseen)} if foreseen else {}
        carried = dict(known or {})
        while True:
            try:
                result, ctx = await self._attempt(work, meanings, carried, commit=commit)
                break
            except NeedsMeaning as need:
                meanings[need.text] = await self._meaning_of(need.text)
            except NeedsWork as need:
                carried[need.key] = await need.work(self.workshop) if self.workshop else None
        if ctx.scrubs:
            # The commit stands even if this fails, and closing the file scrubs it too.
            with suppress(StorageError):
                await self.db.scrub(compact=ctx.compacts)
        return result

    async def _attempt(
        self,
        work: Callable[[Context], T],
        meanings: dict[str, Meaning],
        carried: dict[str, Any],
        *,
        commit: bool,
    ) -> tuple[T, Context]:
        supplied = None if self.store is None else Supplied(self.store, is_rehearsal=not commit)

        def in_context(session: Session) -> tuple[T, Context]:
            now = self.clock.now()
            ctx = Context(session, now, self.preferences, AgentCouncil(), supplied=supplied)
            ctx.meanings, ctx.carried = meanings, carried
            with supplied.savepoint() if supplied else nullcontext():
                result = work(ctx)
                # Here, so that a commit that fails takes the store's writes back too.
                if commit:
                    session.commit()
            return result, ctx

        return await self.db.run(in_context, commit=False)

    async def _meaning_of(self, text: str) -> Meaning:
        return await self.embed(text) if self.embed else Meaning(None)
