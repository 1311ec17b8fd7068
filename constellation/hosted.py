"""Pattern inside another program, which takes the daemon's place for one home."""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, BinaryIO

import structlog

from constellation import lock
from constellation.channels.channel import DeliveryFailed
from constellation.config import load_settings
from constellation.home import Home
from constellation.logs import configure_own_logs
from constellation.runtime import Runtime
from constellation.values import Inbound, Outgoing
from memory.clock import SystemClock
from memory.errors import PatternError
from memory.store import MemoryStore

log = structlog.get_logger()

# Long enough for a one-shot command to finish with the home.
WAIT_SECONDS = 5.0

_CHANNEL = "program"


@dataclass(frozen=True)
class Message:
    """A reply or a reminder."""

    agent: str
    text: str
    # Quick answers. Say one's label, or its number from 1, to pick it.
    choices: tuple[str, ...] = ()


class Pattern:
    """What `open_pattern` gives. It acts as the person, until the block ends."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime: Runtime | None = runtime

    async def say(self, text: str) -> Message:
        """Send a message, as in the chat, and give the reply."""
        replies: list[Outgoing] = []

        async def answer(reply: Outgoing) -> None:
            replies.append(reply)

        inbound = Inbound(_CHANNEL, os.urandom(16).hex(), text, SystemClock().now())
        await self._open().hear(inbound, answer)
        return _message(replies[-1])

    async def call(self, operation: str, /, **arguments: Any) -> dict[str, Any]:
        """Run an operation, and give its result as plain JSON. A refusal is a `PatternError`."""
        return (await self._open().call(operation, arguments)).actions[0].result

    def _open(self) -> Runtime:
        if self._runtime is None:
            raise PatternError("This Pattern has been closed.")
        return self._runtime


@asynccontextmanager
async def open_pattern(
    home: str | os.PathLike[str],
    *,
    store: MemoryStore | None = None,
    on_message: Callable[[Message], Awaitable[None]] | None = None,
) -> AsyncIterator[Pattern]:
    """Own the folder `home` and ring its reminders, until the block ends.

    `on_message` is given whatever comes unprompted, and is tried again if it raises. Without
    it, those messages wait.
    """
    place = Home.at(home)
    place.create()
    settings = load_settings(place)
    if not structlog.is_configured():
        configure_own_logs(settings.log_level, place.log_file)
    with await _own(place):
        async with Runtime.open(place, settings, SystemClock(), store) as runtime:
            if on_message:
                runtime.attach(_Callback(on_message))
            pattern = Pattern(runtime)
            try:
                async with runtime.running():
                    yield pattern
            finally:
                pattern._runtime = None


async def _own(home: Home) -> BinaryIO:
    for _ in range(int(WAIT_SECONDS / lock.POLL_SECONDS)):
        if lock.daemon_exists(home):
            break
        if ownership := lock.try_to_own(home):
            return ownership
        await asyncio.sleep(lock.POLL_SECONDS)
    raise lock.AlreadyRunning(
        f"Pattern is already running for {home.data_folder}, as a daemon or in a program."
    )


class _Callback:
    name = _CHANNEL
    is_open = True

    def __init__(self, on_message: Callable[[Message], Awaitable[None]]) -> None:
        self._on_message = on_message

    async def send(self, message: Outgoing) -> None:
        try:
            await self._on_message(_message(message))
        except Exception as error:
            log.warning("on_message_failed", error=type(error).__name__)
            raise DeliveryFailed from error


def _message(outgoing: Outgoing) -> Message:
    return Message(outgoing.agent, outgoing.text, tuple(outgoing.choices))
