"""Keeps the archive's vectors and summaries up to date, off the reply path, and embeds queries."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import partial

import structlog

from constellation.transactions import Transactions
from memory.archive.store import Embedding, Entry, Searchable, Space
from memory.embedders import Embedder, EmbedderUnavailable
from memory.messages import History
from tools.builtin import summaries
from tools.context import Context
from tools.meaning import Meaning

log = structlog.get_logger()

# Storing this many holds the database for a few milliseconds, which no reply notices.
BATCH = 32
# With no daemon, nothing else embeds. A search first does this many of the newest entries,
# which takes about a third of a second.
BATCHES_WITHOUT_DAEMON = 2
# Longer than this, an answer by words is better than a wait. Loading the default takes a tenth.
QUERY_SECONDS = 4.0
FIRST_RETRY_SECONDS = 30.0
LONGEST_RETRY_SECONDS = 3600.0

_SWITCHED_OFF = "search by meaning is switched off"
_NOT_READY = "the search model isn't ready yet"


class Indexer:
    def __init__(self, transactions: Transactions, embedder: Embedder | None) -> None:
        self._transactions, self._embedder = transactions, embedder
        self._model: str | None = None
        self._lack = _NOT_READY
        # That of the latest vector. A server can change its dimension under the same name.
        self._space: Space | None = None
        self._woken = asyncio.Event()
        self._is_kept = self._is_patient = False
        self._summarised_on: date | None = None

    def wake(self) -> None:
        self._woken.set()

    async def keep(self) -> None:
        """Work whenever woken, until cancelled."""
        self._is_kept, pause = True, FIRST_RETRY_SECONDS
        while True:
            self._woken.clear()
            try:
                await self.summarise()
                if self._embedder:
                    await self._prepare(self._embedder, download=True)
                    await self._embed_waiting(self._embedder)
            except Exception as error:
                self._note(error)
                await asyncio.sleep(pause)
                pause = min(2 * pause, LONGEST_RETRY_SECONDS)
            else:
                pause = FIRST_RETRY_SECONDS
                await self._woken.wait()

    async def wait_for_embedder(self) -> None:
        """For a simulation: get the model now, and finish all embedding before each search.

        Only a search can tell whether an entry has its vector, so until then they pile up.
        """
        self._is_patient = True
        if self._embedder:
            try:
                await self._prepare(self._embedder, download=True)
            except EmbedderUnavailable as error:
                self._note(error)

    async def summarise(self) -> None:
        today = self._transactions.clock.now().date()
        while self._summarised_on != today:
            if not await self._transactions.run(summaries.write_next):
                self._summarised_on = today

    async def meaning_of(self, query: str) -> Meaning:
        """Never fails, and never waits for a download."""
        if self._embedder is None:
            return Meaning(None, _SWITCHED_OFF)
        if self._model is None and (self._is_kept or self._is_patient):
            return Meaning(None, self._lack)
        try:
            async with asyncio.timeout(None if self._is_patient else QUERY_SECONDS):
                await self._prepare(self._embedder, download=False)
                [embedding] = await self._embed(self._embedder, [query])
        except TimeoutError:
            return Meaning(None, "the search model took too long")
        except Exception as error:
            self._note(error)
            return Meaning(None, self._lack)
        if not self._is_kept:
            await self._catch_up(self._embedder)
        return Meaning(embedding)

    async def embeddings_of(self, texts: Sequence[str]) -> list[Embedding] | None:
        """None while there is no embedder to be had without a download."""
        if self._embedder is None or (self._model is None and (self._is_kept or self._is_patient)):
            return None
        embeddings: list[Embedding] = []
        try:
            await self._prepare(self._embedder, download=False)
            # In batches, so that a person's search can get in between them.
            for start in range(0, len(texts), BATCH):
                embeddings += await self._embed(self._embedder, texts[start : start + BATCH])
        except Exception as error:
            self._note(error)
            return None
        return embeddings

    async def _catch_up(self, embedder: Embedder) -> None:
        with suppress(EmbedderUnavailable, TimeoutError):
            async with asyncio.timeout(None if self._is_patient else QUERY_SECONDS):
                batches = None if self._is_patient else BATCHES_WITHOUT_DAEMON
                await self._embed_waiting(embedder, batches)

    async def _prepare(self, embedder: Embedder, *, download: bool) -> None:
        self._model = self._model or await embedder.prepare(download=download)

    async def _embed(self, embedder: Embedder, texts: Sequence[str]) -> list[Embedding]:
        assert self._model is not None
        embeddings = [Embedding(self._model, values) for values in await embedder.embed(texts)]
        if self._space != embeddings[0].space:
            self._space = embeddings[0].space
            self.wake()
        return embeddings

    async def _embed_waiting(self, embedder: Embedder, batches: int | None = None) -> None:
        done = 0
        while done != batches and (waiting := await self._transactions.run(self._waiting)):
            embeddings = await self._embed(embedder, [entry.labelled_text for _, entry in waiting])
            await self._transactions.run(partial(_store, waiting, embeddings))
            done += 1

    def _waiting(self, ctx: Context) -> list[tuple[int, Entry]]:
        """The next entries to embed, each with the place of its store."""
        waiting = []
        for place, store in enumerate(_stores(ctx)):
            held = store.space()
            if held and (held.model != self._model or self._space not in (None, held)):
                log.info("embedder_changed")
                store.drop_vectors()
            waiting += [(place, entry) for entry in store.unembedded(BATCH)]
        return waiting

    def _note(self, error: Exception) -> None:
        is_explained = isinstance(error, EmbedderUnavailable)
        self._lack = str(error) if is_explained else "the search model failed"
        log.warning("indexing_failed", exc_info=error)


def _stores(ctx: Context) -> list[Searchable]:
    return [ctx.archive, History(ctx.session)]


def _store(waiting: list[tuple[int, Entry]], embeddings: list[Embedding], ctx: Context) -> None:
    stores = _stores(ctx)
    for (place, entry), embedding in zip(waiting, embeddings, strict=True):
        stores[place].put_vector(entry, embedding)
