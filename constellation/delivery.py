"""Takes what is in the outbox to the person. A letter is marked only once a channel has it."""

import asyncio
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from itertools import product

import structlog

from agents.personas import HOST
from constellation import parcels, routing
from constellation.arrears import Arrears
from constellation.channels.channel import Bell, Channel, DeliveryFailed, Undeliverable
from constellation.parcels import Parcel
from constellation.transactions import Transactions
from constellation.values import Outgoing
from memory import deliveries, outbox
from memory.errors import StorageError
from memory.outbox import Letter
from tools import floor, targets
from tools.builtin import history
from tools.context import Context
from tools.reply import quote
from tools.watch import is_wanted

log = structlog.get_logger()

# How each channel that was tried failed, by its name. None for the one that took the message.
Tries = dict[str, DeliveryFailed | None]


@dataclass(frozen=True)
class _Errand:
    parcel: Parcel
    route: list[str]
    # It has been delivered once, and had no answer.
    is_chase: bool = False
    # This channel took it after the wait for that had ended, so only the record is left to write.
    taken_by: str | None = None


class Courier:
    def __init__(self, transactions: Transactions, in_hand: set[int], arrears: Arrears) -> None:
        """`in_hand` holds the replies that are on their way to whoever asked."""
        self._transactions, self._in_hand, self._arrears = transactions, in_hand, arrears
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
        await self._arrears.pay()
        while names := [channel.name for channel in self.channels if channel.is_open]:
            errand, retry_at = await self._look(names)
            if errand is None:
                return retry_at
            message, letter_ids = errand.parcel.message, errand.parcel.letter_ids
            if message.id in self._in_hand | self._arrears.letter_ids:
                continue
            tries: Tries = (
                {errand.taken_by: None}
                if errand.taken_by
                else await self._send(message, errand.route)
            )
            record = partial(_record, errand, tries, len(self.channels) > 1)
            if sent := None in tries.values():
                await self._arrears.record(letter_ids, record)
            else:
                await self._transactions.run(record)
            log.info("delivery", sent=sent, kind=message.kind, letters=letter_ids)
        return None

    async def _look(self, names: list[str]) -> tuple[_Errand | None, datetime | None]:
        unrecorded = self._arrears.letter_ids
        # A chase that couldn't be recorded would be found due again and again.
        chases = len(self.channels) > 1 and not unrecorded
        look = partial(_next_errand, names, self._in_hand | unrecorded, chases)
        try:
            return await self._transactions.run(look)
        except StorageError:
            return await self._transactions.run(look, commit=False)

    async def send_unrecorded(self, message: Outgoing, *identity: object) -> None:
        """Get a message out while the database can't be written, once for each `identity`."""
        message = replace(message, id=parcels.stand_in_id(*identity), choices=[])
        # These name letters that were never stored.
        message = replace(message, letters=[], buttons=[])
        route = [channel.name for channel in self.channels if channel.is_open]
        if message.id not in self._shown and None in (await self._send(message, route)).values():
            self._shown.add(message.id)
        await self.ring_unrecorded(message, *identity)

    async def ring_unrecorded(self, message: Outgoing, *identity: object) -> None:
        """As `send_unrecorded`, for the bells alone."""
        if message.glance and (id_ := parcels.stand_in_id(*identity)) not in self._rung:
            self._rung.add(id_)
            await self._ring(message)

    async def _ring(self, message: Outgoing) -> None:
        await asyncio.gather(*(bell.ring(message) for bell in self.bells))

    async def _send(self, message: Outgoing, route: list[str]) -> Tries:
        """Try each in turn, until one takes it."""
        tries: Tries = {}
        for channel in (c for name in route for c in self.channels if c.name == name):
            try:
                await channel.send(message)
            except DeliveryFailed as fault:
                tries[channel.name] = fault
            else:
                return tries | {channel.name: None}
        return tries


def wanted(ctx: Context) -> list[Letter]:
    """What is waiting and still matters. The rest is dropped."""
    letters = outbox.waiting(ctx.session)
    for letter in letters:
        if not is_wanted(ctx, letter.subject):
            letter.drop()
    return [letter for letter in letters if letter.send_at]


def mark_sent(ctx: Context, letter: Letter, text: str | None = None) -> None:
    if letter.sent_at is None and not letter.private:
        history.record_sent(ctx, letter.agent, text or letter.text, letter.turn_id)
    letter.sent(ctx.now)


def mark_answered(letter_id: int, channel: str, ctx: Context) -> None:
    """A reply went straight back to whoever was waiting for it."""
    mark_sent(ctx, ctx.session.get_one(Letter, letter_id))
    deliveries.note(ctx.session, letter_id, channel, ctx.now, None)


def _unbelled(ctx: Context) -> list[Parcel]:
    letters = [letter for letter in wanted(ctx) if letter.glance and not letter.belled]
    for letter in letters:
        letter.belled = True
    return parcels.pack(ctx, letters)


def _next_errand(
    names: list[str], in_hand: set[int], chases: bool, ctx: Context
) -> tuple[_Errand | None, datetime | None]:
    letters = [x for x in wanted(ctx) if x.id not in in_hand and routing.route(x, names)]
    if ready := [letter for letter in letters if letter.is_ready(ctx.now)]:
        taken = deliveries.taken(ctx.session, [letter.id for letter in ready])
        if arrived := next((letter for letter in ready if letter.id in taken), None):
            return _Errand(parcels.single(ctx, arrived), [], taken_by=taken[arrived.id]), None
        parcel = parcels.pack(ctx, ready)[0]
        first = ctx.session.get_one(Letter, parcel.letter_ids[0])
        return _Errand(parcel, routing.route(first, routing.by_preference(ctx, names))), None
    chase, chase_at = routing.next_chase(ctx, names) if chases else (None, None)
    if chase:
        letter, route = chase
        return _Errand(parcels.chaser(ctx, letter), route, is_chase=True), None
    return None, min(filter(None, [chase_at, *(x.send_at for x in letters)]), default=None)


def _record(errand: _Errand, tries: Tries, chases: bool, ctx: Context) -> None:
    parcel, sent = errand.parcel, None in tries.values()
    letters = [ctx.session.get_one(Letter, id_) for id_ in parcel.letter_ids]
    for letter, (channel, fault) in product(letters, tries.items()):
        reason = None if fault is None else str(fault) or "it gave no reason"
        deliveries.note(ctx.session, letter.id, letter.target or channel, ctx.now, reason)
    if targets.is_shared(parcel.message.target):
        _shared(ctx, letters[0], tries)
    elif errand.is_chase:
        letters[0].chase_at = None if sent else ctx.now + outbox.LONGEST_RETRY
    elif sent:
        mark_sent(ctx, letters[0], parcel.message.text)
        for letter in letters:
            letter.sent(ctx.now)
            if chases and routing.is_pressing(ctx, letter):
                letter.chase_at = ctx.now + routing.CHASE_AFTER
    else:
        for letter in letters:
            if letter.send_at:
                letter.failed(ctx.now)
    if sent and not targets.is_shared(parcel.message.target):
        _take_the_floor(ctx, parcel)


def _take_the_floor(ctx: Context, parcel: Parcel) -> None:
    if parcel.subjects:
        ctx.floor.interrupt(parcel.subjects, parcel.choices, ctx.now)
    else:
        ctx.floor.choices = parcel.choices
    floor.save(ctx.session, ctx.floor)


def _shared(ctx: Context, letter: Letter, tries: Tries) -> None:
    """A letter for a server channel. If it can never get there, the person is told."""
    if None in tries.values():
        letter.sent(ctx.now)
    elif refusal := next((f for f in tries.values() if isinstance(f, Undeliverable)), None):
        letter.drop()
        text = f"I couldn't post {quote(letter.text)} to {letter.target}: {refusal}."
        ctx.save(Letter(kind="nudge", agent=HOST, text=text, due_at=ctx.now, send_at=ctx.now))
    elif letter.send_at:
        letter.failed(ctx.now)
