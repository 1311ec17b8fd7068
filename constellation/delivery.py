"""Takes what is in the outbox to the person. A letter is marked only once a channel has it."""

import asyncio
from dataclasses import replace
from datetime import datetime
from functools import partial

import structlog
from sqlalchemy.exc import NoResultFound

from constellation import parcels
from constellation.channels.channel import Bell, Channel, DeliveryFailed
from constellation.parcels import Parcel
from constellation.transactions import Transactions
from constellation.values import Outgoing
from memory import outbox
from memory.outbox import Letter
from tools import floor
from tools.builtin import history
from tools.calls import Ref
from tools.context import Context
from tools.watch import WATCHES

log = structlog.get_logger()


class Courier:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions
        self.channels: list[Channel] = []
        self.bells: list[Bell] = []
        # What has gone out without a record, because none could be written.
        self._rung: set[int] = set()
        self._shown: set[int] = set()

    async def ring_bells(self) -> None:
        """Catch the person's eye about what is new, whether or not a chat is open."""
        if self.bells:
            for parcel in await self._transactions.run(_unbelled):
                await self._ring(parcel.message)

    async def deliver(self) -> datetime | None:
        """Send all that is ready, and say when to try again. With no chat open, it all waits."""
        while any(channel.is_open for channel in self.channels):
            parcel, retry_at = await self._transactions.run(_next_parcel)
            if parcel is None:
                return retry_at
            sent = await self._send(parcel.message)
            await self._transactions.run(partial(_sent if sent else _failed, parcel))
            log.info("delivery", sent=sent, kind=parcel.message.kind, letters=parcel.letter_ids)
        return None

    async def send_unrecorded(self, message: Outgoing, *identity: object) -> None:
        """Get a message out while the database can't be written, once for each `identity`."""
        message = replace(message, id=parcels.stand_in_id(*identity), choices=[])
        if message.id not in self._shown and await self._send(message):
            self._shown.add(message.id)
        if message.glance and message.id not in self._rung:
            self._rung.add(message.id)
            await self._ring(message)

    async def _ring(self, message: Outgoing) -> None:
        await asyncio.gather(*(bell.ring(message) for bell in self.bells))

    async def _send(self, message: Outgoing) -> bool:
        for channel in self.channels:
            if channel.is_open:
                try:
                    await channel.send(message)
                except DeliveryFailed:
                    continue
                return True
        return False


def wanted(ctx: Context) -> list[Letter]:
    """What is waiting and still matters. The rest is dropped."""
    letters = outbox.waiting(ctx.session)
    for letter in letters:
        subject = Ref.parse(letter.subject) if letter.subject else None
        if subject and not _still_wanted(ctx, subject):
            letter.drop()
    return [letter for letter in letters if letter.send_at]


def _still_wanted(ctx: Context, subject: Ref) -> bool:
    try:
        return WATCHES[subject.kind].still_wanted(ctx, subject)
    except NoResultFound:
        # It has been erased.
        return False


def mark_sent(ctx: Context, letter: Letter, text: str | None = None) -> None:
    if letter.sent_at is None and not letter.private:
        history.record_sent(ctx, letter.agent, text or letter.text, letter.turn_id)
    letter.sent(ctx.now)


def _unbelled(ctx: Context) -> list[Parcel]:
    letters = [letter for letter in wanted(ctx) if letter.glance and not letter.belled]
    for letter in letters:
        letter.belled = True
    return parcels.pack(ctx, letters)


def _next_parcel(ctx: Context) -> tuple[Parcel | None, datetime | None]:
    letters = wanted(ctx)
    ready = parcels.pack(ctx, [letter for letter in letters if letter.is_ready(ctx.now)])
    return next(iter(ready), None), min(filter(None, (x.send_at for x in letters)), default=None)


def _sent(parcel: Parcel, ctx: Context) -> None:
    first, *rest = (ctx.session.get_one(Letter, id_) for id_ in parcel.letter_ids)
    mark_sent(ctx, first, parcel.message.text)
    for letter in rest:
        letter.sent(ctx.now)
    if parcel.subjects:
        ctx.floor.interrupt(parcel.subjects, parcel.choices, ctx.now)
    else:
        ctx.floor.choices = parcel.choices
    floor.save(ctx.session, ctx.floor)


def _failed(parcel: Parcel, ctx: Context) -> None:
    for id_ in parcel.letter_ids:
        letter = ctx.session.get_one(Letter, id_)
        if letter.send_at:
            letter.failed(ctx.now)
