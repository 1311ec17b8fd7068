"""The daemon's end of one connection, and the wait for a client to say "shown"."""

import asyncio

from constellation.channels.channel import DeliveryFailed
from constellation.ipc import wire
from constellation.values import Outgoing

# Printing takes milliseconds. A client this slow is suspended, or its terminal is frozen.
SHOWN_SECONDS = 5.0


class Peer:
    def __init__(self, writer: asyncio.StreamWriter) -> None:
        self._writer = writer
        self._awaited: list[tuple[int, asyncio.Future[bool]]] = []
        # It let a message time out, and has confirmed nothing since.
        self.is_frozen = False
        self.unanswered = 0

    def send(self, **fields: object) -> None:
        if not self._writer.is_closing():
            self._writer.write(wire.encode(**fields))

    async def hand_over(self, message: Outgoing, **fields: object) -> None:
        """Send `fields`, which carry `message`, and wait until the client has shown it."""
        if self._writer.is_closing():
            raise DeliveryFailed("the client has gone")
        shown: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._awaited.append((message.id, shown))
        try:
            self.send(**fields)
            if not await asyncio.wait_for(shown, SHOWN_SECONDS):
                raise DeliveryFailed("the client has gone")
        except TimeoutError:
            self.is_frozen = True
            raise DeliveryFailed("the client is frozen") from None
        finally:
            self._awaited.remove((message.id, shown))

    def confirm(self, message_id: int) -> None:
        self.is_frozen = False
        for awaited_id, shown in self._awaited:
            if awaited_id == message_id and not shown.done():
                shown.set_result(True)

    def close(self) -> None:
        self._writer.close()
        for _, shown in self._awaited:
            if not shown.done():
                shown.set_result(False)
