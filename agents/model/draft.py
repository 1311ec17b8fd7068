"""A turn that takes several transactions, because a model is waited for between them."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from pydantic import TypeAdapter
from sqlalchemy import delete, update

from agents.model.claims import has_receipts
from memory import journal
from memory.inbox import Received
from memory.journal import Turn
from tools.context import Context
from tools.reply import Reply

_REPLY = TypeAdapter(Reply)

# "open": no model has taken the message, or one failed and left no trace.
# "cut off": something was written, and the rest will never be known.
Stage = Literal["open", "answered", "cut off"]


@dataclass
class Draft:
    # Has the agent that is named answer these words. None where no model may be asked.
    think: "Callable[[Draft, str, str], Awaitable[None]] | None" = None
    # Given the speaker and the next part of the reply, as soon as that has been checked.
    show: Callable[[str, str], None] | None = None
    # The person's message, if that is what began the turn.
    received_id: int | None = None
    words: str = ""
    is_about_doses: bool = False
    sent_at: datetime | None = None

    stage: Stage = "open"
    agent: str | None = None
    turn_id: int | None = None
    reply: Reply = field(default_factory=Reply)
    # As much of the reply as `show` has been given.
    shown: str = ""
    # The operations that changed something, and their words.
    wrote: list[str] = field(default_factory=list)
    read_back: str = ""
    # What the claims check took out, and the reply may have to put right.
    claims: list[str] = field(default_factory=list)
    spoke_of_doses: Literal["", "care.ask", "meds.advice"] = ""

    # Whether any model answered, and why the last one that didn't failed.
    was_reached: bool = False
    trouble: str | None = None
    # On the event loop's clock. It is set by the first wait.
    deadline: float | None = None
    is_hurried: bool = False
    _waits: set[asyncio.Timeout] = field(default_factory=set)

    @property
    def claimed_falsely(self) -> bool:
        """Words that only ran ahead of their receipt, or got a detail wrong, need no correction."""
        return not all(has_receipts(claim, self.wrote, self.read_back) for claim in self.claims)

    @property
    def has_acted(self) -> bool:
        """It has changed more than the agents' own memory."""
        return any(not op.startswith(("block.", "recall.")) for op in self.wrote)

    def resume(self, ctx: Context) -> None:
        """Open this transaction's part of the turn. A message is read against when it was sent."""
        ctx.now = min(self.sent_at or ctx.now, ctx.now)
        begun = ctx.session.get(Turn, self.turn_id) if self.turn_id else None
        ctx.turn = begun or ctx.save(Turn(at=ctx.now))
        ctx.reply = deepcopy(self.reply)

    def record(self, ctx: Context, wrote: list[str]) -> None:
        """Store, with a change itself, that the message must never be interpreted again."""
        assert ctx.turn is not None
        reply = _REPLY.dump_python(ctx.reply, mode="json")
        progress = {"turn_id": ctx.turn.id, "wrote": wrote, "reply": reply}
        ctx.session.execute(
            update(Received).filter_by(id=self.received_id).values(progress=progress)
        )

    def take_up(self, ctx: Context, received: Received) -> None:
        """As `resume`, for the transaction that answers the message."""
        self.received_id, self.sent_at = received.id, received.sent_at
        if (left := received.progress) and self.turn_id is None:
            self.stage, self.turn_id, self.wrote = "cut off", left["turn_id"], left["wrote"]
            self.reply = _REPLY.validate_python(left["reply"])
        self.resume(ctx)
        if self.turn_id and (self.wrote or self.stage == "answered"):
            ctx.receipts = journal.receipts(ctx.session, self.turn_id)
        elif self.turn_id:
            ctx.session.execute(delete(journal.Receipt).filter_by(turn_id=self.turn_id))

    def give_up(self) -> None:
        self.think = None
        if self.wrote:
            self.stage = "cut off"
        else:
            self.stage, self.agent, self.reply = "open", None, Reply()

    def seconds_left(self, turn_seconds: float) -> float:
        now = asyncio.get_running_loop().time()
        self.deadline = self.deadline or now + turn_seconds
        return 0 if self.is_hurried else self.deadline - now

    @asynccontextmanager
    async def waiting(self, seconds: float) -> AsyncIterator[None]:
        """Raises `TimeoutError` after this long, or when the turn is hurried."""
        async with asyncio.timeout(seconds) as wait:
            self._waits.add(wait)
            try:
                yield
            finally:
                self._waits.discard(wait)

    def hurry(self) -> None:
        """Wait for no model any more: something more pressing is next."""
        self.is_hurried = True
        for wait in self._waits:
            if not wait.expired():
                wait.reschedule(0)


# The turn that this task is working on. An operation's own use of a model becomes part of it.
UNDER_WAY: ContextVar[Draft | None] = ContextVar("draft", default=None)
