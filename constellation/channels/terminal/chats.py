"""The terminal as the runtime sees it: one channel, made of whichever chats are open."""

import asyncio

from constellation.channels.channel import DeliveryFailed
from constellation.ipc import wire
from constellation.ipc.peer import Peer
from constellation.values import Outgoing


class OpenChats:
    name = wire.CHANNEL

    def __init__(self) -> None:
        self._chats: set[Peer] = set()
        self._offers: set[asyncio.Task[bool]] = set()

    def add(self, chat: Peer) -> None:
        self._chats.add(chat)

    def remove(self, chat: Peer) -> None:
        self._chats.discard(chat)

    @property
    def is_open(self) -> bool:
        return bool(self._awake())

    async def send(self, message: Outgoing) -> None:
        """Offer it to every chat, and return as soon as one has shown it."""
        offers = [asyncio.create_task(_offer(chat, message)) for chat in self._awake()]
        for offer in offers:
            self._offers.add(offer)
            offer.add_done_callback(self._offers.discard)
        for was_shown in asyncio.as_completed(offers):
            if await was_shown:
                return
        raise DeliveryFailed("no chat showed it")

    def hint_at_change(self) -> None:
        """Have each chat refresh its status line."""
        for chat in self._awake():
            chat.send(event="changed")

    def _awake(self) -> list[Peer]:
        # A frozen chat counts as closed, so reminders wait for it instead of using up retries.
        return [chat for chat in self._chats if not chat.is_frozen]


async def _offer(chat: Peer, message: Outgoing) -> bool:
    try:
        await chat.hand_over(message, event="message", data=message)
    except DeliveryFailed:
        return False
    return True
