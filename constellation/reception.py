"""Takes a message in: store it, handle it exactly once, and hand back the reply."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import asdict
from functools import partial

import structlog

from agents.classifier.vectors import foresee
from agents.model.draft import UNDER_WAY, Draft
from agents.model.minds import Minds
from agents.personas import HOST
from agents.safety import assess, respond
from constellation import delivery, gestures, turns
from constellation.arrears import Arrears
from constellation.channels.channel import DeliveryFailed
from constellation.parcels import stand_in_id
from constellation.transactions import Transactions
from constellation.values import MAX_MESSAGE_CHARS, Gesture, Inbound, Outgoing
from memory import inbox
from memory.errors import StorageError
from memory.outbox import FIRST_RETRY, Letter
from tools.context import Context
from tools.text import printable, storable

log = structlog.get_logger()

Answer = Callable[[Outgoing], Awaitable[None]]
# Given the speaker and each part of a model's reply, ahead of the whole.
Show = Callable[[str, str], None]


class Reception:
    def __init__(self, transactions: Transactions, minds: Minds, arrears: Arrears) -> None:
        self._transactions, self._arrears = transactions, arrears
        self._think = minds.answer if transactions.preferences.has_model else None
        self._latest = Draft()
        # However slow their channel is, the outbox must not send these somewhere else.
        self.in_hand: set[int] = set()
        # Messages are handled one at a time, in the order they came.
        self._one_at_a_time = asyncio.Lock()
        # What a crash or a full disk left in the inbox, by channel and id. Each comes with
        # whether its sender was told that it failed.
        self._leftovers: dict[tuple[str, str], bool] = {}
        # A command that answers once loads only what its message needs.
        self.will_stay = False
        self._warming: asyncio.Task[None] | None = None

    def warm_up(self) -> None:
        """Someone may be about to speak. A daemon that only rings never loads what that takes."""
        if self.will_stay and not self._warming:
            self._warming = asyncio.create_task(asyncio.to_thread(_load_understanding))

    @property
    def is_busy(self) -> bool:
        return self._one_at_a_time.locked() or bool(self.in_hand)

    async def hear(self, message: Inbound, answer: Answer, show: Show | None = None) -> None:
        try:
            if self._think and self._one_at_a_time.locked():
                await self._queue(message)
            async with self._one_at_a_time:
                reply = await self._reply_or_withdraw(message, Draft(self._think, show))
        except StorageError:
            if urgent := await self._despite_storage(message):
                return await answer(urgent)
            raise
        # If the asker has gone, the outbox sends it.
        self.in_hand.add(reply.id)
        try:
            with suppress(DeliveryFailed):
                await answer(reply)
                mark = partial(delivery.mark_answered, reply.id, message.channel)
                await self._arrears.record([reply.id], mark)
        finally:
            self.in_hand.discard(reply.id)
        return None

    async def recover(self) -> None:
        """Handle what was stored before a crash. The replies go out through the outbox.

        No model is asked, since reminders wait for this to end.
        """
        for left in await self._transactions.run(lambda ctx: inbox.unhandled(ctx.session)):
            self._leftovers[left.channel, left.external_id] = False
        await self.finish_leftovers()

    async def finish_leftovers(self) -> bool:
        """Whether any was dealt with. Those that the disk still has no room for are left."""
        if not self._leftovers:
            return False
        async with self._one_at_a_time:
            before = len(self._leftovers)
            for key, was_refused in list(self._leftovers.items()):
                try:
                    if message := await self._transactions.run(partial(_left, key, was_refused)):
                        await self._reply_to(message, Draft(), foresees=False)
                except StorageError:
                    break
                except Exception:
                    # It stays in the inbox, and must not stop the daemon from starting.
                    log.exception("recovery failed")
                del self._leftovers[key]
            return len(self._leftovers) < before

    async def _queue(self, message: Inbound) -> None:
        """A model may keep a message waiting for long, so it is stored now. A crisis can't wait."""
        await self._transactions.run(partial(_admit, message, is_an_attempt=False))
        self.make_way_for(message.text)

    def make_way_for(self, text: str) -> None:
        if self._think and assess(printable(_abridged(text))):
            self._latest.hurry()

    async def _reply_or_withdraw(self, message: Inbound, draft: Draft) -> Outgoing:
        """A message whose sender is told that it failed must not be carried out later."""
        key = (message.channel, message.id)
        try:
            reply = await self._reply_to(message, draft)
        except StorageError:
            self._leftovers[key] = True
            with suppress(StorageError):
                if not await self._transactions.run(partial(_left, key, True)):
                    del self._leftovers[key]
            raise
        self._leftovers.pop(key, None)
        return reply

    async def _reply_to(self, message: Inbound, draft: Draft, *, foresees: bool = True) -> Outgoing:
        """Without `foresees`, the try is counted before anything that could crash."""
        self._latest = draft
        self.warm_up()
        workshop = self._transactions.workshop if foresees else None
        # The message is embedded while the disk takes it, which costs the turn next to nothing.
        received_id, known = await asyncio.gather(
            self._transactions.run(partial(_admit, message)),
            foresee(storable(message.text), self._transactions.preferences, workshop),
        )
        if self._warming:
            # Otherwise the turn would load it all a second time, and hold up the ticks to do so.
            await asyncio.shield(self._warming)
        handle, outer = partial(_handle, received_id, draft), UNDER_WAY.set(draft)
        try:
            if message.gesture:
                await self._transactions.run(partial(gestures.set_the_scene, received_id))
            return await self._transactions.run(partial(handle, False), known=known)
        except StorageError:
            raise
        except Exception:
            log.exception("turn failed", received=received_id)
            draft.give_up()
            return await self._transactions.run(partial(handle, True))
        finally:
            UNDER_WAY.reset(outer)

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


def _load_understanding() -> None:
    try:
        turns.warm_up()
    except Exception:
        # A turn that needs the broken part fails in its own way, and the rest still work.
        log.exception("warming up failed")


def _abridged(text: str) -> str:
    """A message past the limit is refused, but both its ends are still checked for a crisis."""
    if len(text) <= 2 * MAX_MESSAGE_CHARS:
        return text
    return f"{text[:MAX_MESSAGE_CHARS]}\n{text[-MAX_MESSAGE_CHARS:]}"


def _left(key: tuple[str, str], was_refused: bool, ctx: Context) -> Inbound | None:
    """The message, if it is still to be answered. A refused one is only if it changed something."""
    if was_refused:
        inbox.withdraw(ctx.session, *key)
    for left in inbox.unhandled(ctx.session):
        if (left.channel, left.external_id) == key:
            gesture = Gesture(**left.gesture) if left.gesture else None
            return Inbound(left.channel, left.external_id, left.text, left.sent_at, gesture)
    return None


def _admit(message: Inbound, ctx: Context, *, is_an_attempt: bool = True) -> int:
    text = storable(_abridged(message.text))
    received = inbox.admit(ctx.session, message.channel, message.id, text, message.sent_at)
    if received.reply_id is None and not is_an_attempt:
        received.attempts -= 1
    if message.gesture and received.reply_id is None and received.gesture is None:
        received.gesture = asdict(message.gesture)
    return received.id


def _handle(received_id: int, draft: Draft, give_up: bool, ctx: Context) -> Outgoing:
    received = ctx.session.get_one(inbox.Received, received_id)
    if received.reply_id is not None:
        return turns.outgoing(ctx, ctx.session.get_one(Letter, received.reply_id))
    give_up = give_up or received.attempts > inbox.MAX_ATTEMPTS
    now = ctx.now
    draft.take_up(ctx, received)
    is_new = draft.stage == "open" and not give_up
    letter = gestures.follow(ctx, received, may_act=is_new) if received.gesture else None
    letter = letter or turns.handle(ctx, received, draft, give_up=give_up)
    if draft.deadline:
        # A model took its time, and the outbox must still leave the reply to whoever waits.
        letter.send_at = now + FIRST_RETRY
    return turns.outgoing(ctx, letter)
