"""Gives the features the slow things that only the running system has."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from agents.model.minds import Minds
from constellation.indexer import Indexer
from constellation.transactions import Transactions
from memory.archive.store import Embedding
from tools.context import Context
from tools.workshop import Brief, Consulted, Errand, M

T = TypeVar("T")


class RuntimeWorkshop:
    def __init__(
        self, transactions: Transactions, indexer: Indexer, keys: Callable[[], Mapping[str, str]]
    ) -> None:
        self._transactions, self._indexer = transactions, indexer
        self.minds = Minds(self, transactions.preferences, keys)

    async def run(self, work: Callable[[Context], T], *, commit: bool = True) -> T:
        return await self._transactions.run(work, commit=commit)

    async def embed(self, texts: Sequence[str]) -> list[Embedding] | None:
        return await self._indexer.embeddings_of(texts)

    async def write(self, brief: Brief[M]) -> M | None:
        return await self.minds.write(brief)

    async def consult(self, errand: Errand) -> Consulted | None:
        return await self.minds.consult(errand)

    async def use_outside(self, agent: str, tool: str, args: dict[str, Any]) -> str | None:
        return await self.minds.use_outside(agent, tool, args)
