"""Takes a message in: store it, handle it exactly once, and hand back the reply."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import asdict
from functools import partial

import structlog

from agents.classifier.vectors import foresee
from agents.personas import HOST
from agents.safety import assess, respond
from constellation import delivery, gestures, turns
from constellation.channels.channel import DeliveryFailed
from constellation.parcels import stand_in_id
from constellation.transactions import Transactions
from constellation.values import MAX_MESSAGE_CHARS, Inbound, Outgoing
from memory import inbox
from memory.errors import StorageError
from memory.outbox import Letter
from tools.context import Context
from tools.text import printable, storable

log = structlog.get_logger()

Answer = Callable[[Outgoing], Awaitable[None]]


class Reception:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions
        # Messages are handled one at a time, in the order they came.
        self._one_at_a_time = asyncio.Lock()

    async def hear(self, message: Inbound, answer: Answer) -> None:
        try:
            async with self._one_at_a_time:
                reply = await self._reply_to(message)
        except StorageError:
            if urgent := await self._despite_storage(message):
                return await answer(urgent)
            raise
        # If the asker has gone, or the mark can't be written, the outbox sends it again.
        with suppress(DeliveryFailed, StorageError):
            await answer(reply)
            await self._transactions.run(partial(delivery.mark_answered, reply.id, message.channel))
        return None

    async def recover(self) -> None:
        """Handle what was stored before a crash. The replies go out through the outbox."""
        async with self._one_at_a_time:
            for left in await self._transactions.run(lambda ctx: inbox.unhandled(ctx.session)):
                await self._reply_to(
                    Inbound(left.channel, left.external_id, left.text, left.sent_at)
                )

    async def _reply_to(self, message: Inbound) -> Outgoing:
        # The message is embedded while the disk takes it, which costs the turn next to nothing.
        received_id, known = await asyncio.gather(
            self._transactions.run(partial(_admit, message)),
            foresee(
                storable(message.text), self._transactions.preferences, self._transactions.workshop
            ),
        )
        try:
            return await self._transactions.run(partial(_handle, received_id, False), known=known)
        except StorageError:
            with suppress(StorageError):
                await self._transactions.run(lambda ctx: inbox.withdraw(ctx.session, received_id))
            raise
        except Exception:
            log.exception("turn failed", received=received_id)
            return await self._transactions.run(partial(_handle, received_id, True))

    async def _despite_storage(self, message: Inbound) -> Outgoing | None:
        """A crisis gets its answer even from a full disk or a damaged file."""
        concern = assess(printable(_abridged(message.text)))
        if concern is None:
            return None
        country, plan = self._transactions.preferences.country, None
        with suppress(StorageError):
            country, plan = await self._transactions.run(
                lambda ctx: (ctx.country, ctx.person.safety_plan), commit=False
            )
        text = respond(concern, country, plan)
        return Outgoing(
            stand_in_id(message.id), "reply", HOST, text, intents=["crisis"], private=True
        )


def _abridged(text: str) -> str:
    """A message past the limit is refused, but both its ends are still checked for a crisis."""
    if len(text) <= 2 * MAX_MESSAGE_CHARS:
        return text
    return f"{text[:MAX_MESSAGE_CHARS]}\n{text[-MAX_MESSAGE_CHARS:]}"


def _admit(message: Inbound, ctx: Context) -> int:
    text = storable(_abridged(message.text))
    received = inbox.admit(ctx.session, message.channel, message.id, text, message.sent_at)
    if message.gesture and received.reply_id is None:
        received.gesture = asdict(message.gesture)
    return received.id


def _handle(received_id: int, give_up: bool, ctx: Context) -> Outgoing:
    received = ctx.session.get_one(inbox.Received, received_id)
    if received.reply_id is not None:
        return turns.outgoing(ctx, ctx.session.get_one(Letter, received.reply_id))
    give_up = give_up or received.attempts > inbox.MAX_ATTEMPTS
    turns.begin(ctx, received.sent_at)
    letter = gestures.follow(ctx, received) if received.gesture and not give_up else None
    return turns.outgoing(ctx, letter or turns.handle(ctx, received, give_up=give_up))
