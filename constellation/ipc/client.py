"""One blocking connection to the daemon. Standard library only, so that commands feel instant."""

import contextlib
import itertools
import socket
from collections.abc import Callable
from typing import Any, Self

from constellation.home import Home
from constellation.ipc import wire
from constellation.ipc.address import short_address
from constellation.values import Inbound, Outgoing, Status, Welcome
from memory.errors import PatternError

# The daemon's loop never blocks, so silence this long means that it is suspended or stuck.
ANSWER_SECONDS = 10.0
# Whatever needs the database may have to queue behind turns, an import or an erasure.
TURN_SECONDS = 120.0
# Sending again is always safe. The cap is for a message that brings the daemon down each time.
SEND_ATTEMPTS = 3


class ConnectionLost(PatternError):
    """The daemon went away. `farewell` is None unless it left on purpose."""

    def __init__(self, farewell: wire.Farewell | None = None) -> None:
        super().__init__("Pattern stopped before it could answer.")
        self.farewell = farewell


class NotAnswering(PatternError):
    def __init__(self) -> None:
        super().__init__("Pattern is running but isn't answering; try `pattern stop`.")


class Client:
    """Any method can raise `ConnectionLost`, `NotAnswering`, or the daemon's `PatternError`."""

    def __init__(self, connection: socket.socket, patience: float) -> None:
        self._connection = connection
        self._patience = patience
        self._received = bytearray()
        self._ids = itertools.count(1)
        self._on_message: Callable[[Outgoing], None] = lambda _: None
        # Given the speaker and each part of a model's reply, ahead of the whole.
        self.on_part: Callable[[str, str], None] | None = None
        # Set when the daemon hints that what's next may have changed.
        self.status_is_stale = True
        self.daemon = wire.read_hello(self._request("hello"))

    @classmethod
    def connect(cls, home: Home, patience: float = ANSWER_SECONDS) -> Self | None:
        """A connection to the home's daemon, or None if none is listening."""
        if not home.socket.exists():
            return None
        with contextlib.ExitStack() as unless_connected:
            connection = unless_connected.enter_context(socket.socket(socket.AF_UNIX))
            connection.settimeout(patience)
            try:
                with short_address(home.socket) as address:
                    connection.connect(address)
                client = cls(connection, patience)
            except (FileNotFoundError, ConnectionError, ConnectionLost):
                return None
            except (TimeoutError, BlockingIOError):
                raise NotAnswering from None
            unless_connected.pop_all()
            return client

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def fileno(self) -> int:
        return self._connection.fileno()

    def hear(self, inbound: Inbound, show: Callable[[Outgoing], None]) -> Outgoing:
        """One turn. If `show` raises, the daemon keeps the reply for the next chat."""
        fields = {"message": inbound, "parts": self.on_part is not None}
        reply = wire.read_outgoing(self._request("hear", TURN_SECONDS, **fields))
        show(reply)
        self._confirm(reply)
        return reply

    def call(
        self, op: str, args: wire.Json | None = None, *, seen: bool, request_id: str | None = None
    ) -> Outgoing:
        fields = {"name": op, "args": args or {}, "seen": seen, "request_id": request_id}
        return wire.read_outgoing(self._request("call", TURN_SECONDS, **fields))

    def tools(self) -> list[wire.Json]:
        return list(self._request("tools", TURN_SECONDS))

    def use_tool(self, name: str, args: wire.Json) -> wire.Json:
        return dict(self._request("use_tool", TURN_SECONDS, name=name, args=args))

    def greet(self) -> None:
        """A daemon that is only busy answers this at once, and one that has frozen doesn't."""
        self._request("hello")

    def status(self, patience: float = TURN_SECONDS) -> Status:
        self.status_is_stale = False
        return wire.read_status(self._request("status", patience))

    def welcome(self) -> Welcome:
        return wire.read_welcome(self._request("welcome", TURN_SECONDS))

    def stop(self, farewell: wire.Farewell) -> None:
        with contextlib.suppress(ConnectionLost):
            self._request("stop", farewell=farewell)

    def open_chat(self, show: Callable[[Outgoing], None]) -> None:
        """Take reminders from now on. One counts as delivered when `show` returns."""
        self._on_message = show
        self._request("open_chat")

    @property
    def has_unread(self) -> bool:
        """Whether `take_event` has work that waiting on the socket would not reveal."""
        return b"\n" in self._received

    def take_event(self) -> None:
        self._handle_event(self._receive(self._patience))

    def _request(self, op: str, patience: float | None = None, /, **args: object) -> Any:
        request_id = next(self._ids)
        self._send(id=request_id, op=op, args=args)
        while (packet := self._receive(patience or self._patience)).get("id") != request_id:
            self._handle_event(packet)
        if "error" in packet:
            raise PatternError(packet["error"])
        return packet["result"]

    def _handle_event(self, packet: wire.Json) -> None:
        match packet.get("event"):
            case "message":
                message = wire.read_outgoing(packet["data"])
                self._on_message(message)
                self._confirm(message)
            case "part" if self.on_part:
                self.on_part(packet["data"]["agent"], packet["data"]["text"])
            case "changed":
                self.status_is_stale = True
            case "goodbye":
                raise ConnectionLost(packet["data"])

    def _confirm(self, message: Outgoing) -> None:
        self.status_is_stale = True
        self._send(op="shown", args={"id": message.id})

    def _send(self, **fields: object) -> None:
        if len(line := wire.encode(**fields)) > wire.MAX_REQUEST_BYTES:
            most = wire.MAX_REQUEST_BYTES >> 20
            raise PatternError(f"That's too long, at over {most} MB, so none of it was kept.")
        self._connection.settimeout(self._patience)
        try:
            self._connection.sendall(line)
        except TimeoutError:
            raise NotAnswering from None
        except ConnectionError:
            pass  # The next read finds out, after any goodbye that is still in the buffer.

    def _receive(self, patience: float) -> wire.Json:
        self._connection.settimeout(patience)
        try:
            while not self.has_unread:
                if not (chunk := self._connection.recv(1 << 16)):
                    raise ConnectionLost
                self._received += chunk
            line, _, self._received = self._received.partition(b"\n")
            return wire.decode(bytes(line))
        except TimeoutError:
            raise NotAnswering from None
        except (OSError, ValueError):
            raise ConnectionLost from None
