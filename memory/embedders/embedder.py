"""What every embedder does, and a way to wait on the network that can't hold up a stop."""

import asyncio
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Protocol, TypeVar

from memory.errors import PatternError

T = TypeVar("T")


class EmbedderUnavailable(PatternError):
    """Its text completes "I searched by words only, since …", and holds no secret."""


class Embedder(Protocol):
    """Both methods raise `EmbedderUnavailable`, and neither blocks the event loop."""

    async def prepare(self, *, download: bool) -> str:
        """Get what the model needs, and give a name that changes whenever its vectors would."""

    async def embed(self, texts: Sequence[str]) -> list[list[float]]:
        """One vector for each text, whatever others come with it."""


async def abandonable(work: Callable[[], T]) -> T:
    """As `asyncio.to_thread`, but the process may exit while the work still hangs."""
    future: Future[T] = Future()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

    threading.Thread(target=run, name="embedder", daemon=True).start()
    return await asyncio.wrap_future(future)
