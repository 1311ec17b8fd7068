"""A real runtime whose clock and channel are simulated."""

from collections.abc import Callable
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from functools import partial
from typing import Any, Self
from uuid import uuid4
from zoneinfo import ZoneInfo

from constellation import surroundings
from constellation.config import Settings
from constellation.home import Home
from constellation.runtime import Runtime
from constellation.surroundings import Surroundings
from constellation.values import Inbound, Outgoing
from memory.clock import SimulatedClock
from memory.errors import PatternError

# One job may make another due, as a message between agents does. No chain is longer than this.
SETTLING_ROUNDS = 10


class Simulation:
    """It is also the runtime's one channel: whatever is sent goes to `receive`."""

    name = "simulation"

    def __init__(
        self, home: Home, settings: Settings, start: datetime, receive: Callable[[Outgoing], None]
    ) -> None:
        self.clock = SimulatedClock(start)
        self.is_open = True
        self.zone = ZoneInfo("UTC")
        self._home, self._settings, self._receive = home, settings, receive
        self._power = AsyncExitStack()
        self._runtime: Runtime | None = None
        self._sent_while_off: list[Inbound] = []
        self._next_due: datetime | None = None

    async def __aenter__(self) -> Self:
        await self._open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.power_off()

    @property
    def runtime(self) -> Runtime:
        if self._runtime is None:
            raise PatternError("The power is off.")
        return self._runtime

    @property
    def now(self) -> datetime:
        return self.clock.now().astimezone(self.zone)

    async def send(self, message: Outgoing) -> None:
        await self._note_zone()
        self._receive(message)

    async def settle_in(self, given: Surroundings) -> None:
        await self.runtime.transactions.run(partial(surroundings.settle, given=given))
        await self._note_zone()

    async def advance(self, to: datetime) -> None:
        """Let time pass, running each thing that falls due at its own time."""
        to = to.astimezone(UTC)
        while self._runtime and self._next_due is not None and self._next_due <= to:
            self.clock.instant = max(self._next_due, self.clock.now())
            await self.catch_up()
        self.clock.instant = to
        if self._runtime:
            await self._runtime.indexer.summarise()

    async def say(self, text: str) -> None:
        message = Inbound(self.name, uuid4().hex, text, self.clock.now())
        if self._runtime is None:
            self._sent_while_off.append(message)
            return
        await self.runtime.hear(message, self.send)
        await self.catch_up()

    async def call(self, op: str, args: dict[str, Any]) -> Outgoing:
        result = await self.runtime.call(op, args)
        await self._note_zone()
        self._next_due = self.clock.now()
        return result

    async def power_off(self) -> None:
        self._runtime = None
        await self._power.aclose()

    async def power_on(self) -> None:
        if self._runtime is None:
            await self._open()
        # First, since one of them may make a waiting reminder needless.
        while self._sent_while_off:
            await self.runtime.hear(self._sent_while_off.pop(0), self.send)
        await self.catch_up()

    async def catch_up(self) -> None:
        """Ring and deliver all that is due now, and let background work settle."""
        for _ in range(SETTLING_ROUNDS):
            due = [await self.runtime.tick(), await self.runtime.deliver()]
            if not await self.runtime.jobs.settle():
                break
        self._next_due = min(filter(None, due), default=None)

    async def _open(self) -> None:
        opening = Runtime.open(self._home, self._settings, self.clock)
        self._runtime = await self._power.enter_async_context(opening)
        self._runtime.attach(self)
        await self._runtime.indexer.wait_for_embedder()
        self._next_due = self.clock.now()
        await self._note_zone()

    async def _note_zone(self) -> None:
        self.zone = await self.runtime.transactions.run(lambda ctx: ctx.frame.zone, commit=False)
