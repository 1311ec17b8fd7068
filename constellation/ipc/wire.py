"""What goes over the socket: one JSON object a line, each with the protocol's version `v`.

    client   {"v": 1, "id": 7, "op": "status", "args": {}}
    daemon   {"v": 1, "id": 7, "result": {...}}   or   {"v": 1, "id": 7, "error": "A sentence."}
    daemon   {"v": 1, "event": "message", "data": {...}}
    daemon   {"v": 1, "event": "part", "data": {...}}           (of a reply, if `hear` asked)
    client   {"v": 1, "op": "shown", "args": {"id": 12}}        (no id, so no response)

`hello`, `stop` and the `goodbye` event keep their shape in every version, which is how any client
can replace or stop any daemon. Readers ignore fields that they don't know.
"""

import dataclasses
import json
import os
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, AnyStr, Literal, TypeVar

from constellation.build import Build
from constellation.values import (
    MAX_MESSAGE_CHARS,
    Action,
    Inbound,
    Outgoing,
    Status,
    Upcoming,
    Welcome,
)

PROTOCOL = 1
CHANNEL = "terminal"
# The longest line that the daemon reads. The largest code library takes three quarters of it.
MAX_REQUEST_BYTES = 8 << 20
# A client waits for each answer. A flood of requests would stand in line ahead of a reminder.
MAX_UNANSWERED = 100
# Clients abridge text to this. It is well past what the runtime accepts, so that still answers
# "too long", and at JSON's worst of 12 bytes a character it still fits in a request.
MAX_SENT_CHARS = 5 * MAX_MESSAGE_CHARS
# UTF-8 takes up to four bytes a character.
MAX_READ_BYTES = 4 * MAX_SENT_CHARS
# A terminal has no use for these parts of a message.
_NOT_TEXT = frozenset(["gesture", "target", "letters", "buttons", "times", "pictures"])

Json = dict[str, Any]
# Why a daemon left on purpose. After "stopped", clients leave it so until the person acts.
Farewell = Literal["stopped", "upgrading"]
Value = TypeVar("Value")


@dataclass(frozen=True)
class Hello:
    """Who the daemon is."""

    protocol: int
    build: Build
    pid: int


def new_inbound(text: str) -> Inbound:
    """What was typed a moment ago, under the id that it keeps however often it is sent."""
    # Bytes that weren't UTF-8 arrive from the command line as lone surrogates.
    text = text.encode(errors="surrogatepass").decode(errors="replace")
    return Inbound(CHANNEL, os.urandom(16).hex(), abridged(text, MAX_SENT_CHARS), datetime.now(UTC))


def abridged(text: AnyStr, limit: int) -> AnyStr:
    """Without its middle, if it's too long. The runtime checks both ends for a crisis."""
    return text if len(text) <= limit else text[: limit // 2] + text[-(limit // 2) :]


def encode(**fields: object) -> bytes:
    return json.dumps({"v": PROTOCOL, **fields}, default=as_json).encode() + b"\n"


def decode(line: bytes) -> Json:
    """Raises `ValueError` for anything but a JSON object."""
    try:
        packet = json.loads(line)
    except RecursionError:
        raise ValueError("nested too deeply") from None
    if not isinstance(packet, dict):
        raise ValueError("not an object")
    return packet


def as_json(value: object) -> object:
    """The `default` for `json.dumps` that writes Pattern's values."""
    if isinstance(value, datetime):
        return value.isoformat()
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value)]
        is_message = isinstance(value, Inbound | Outgoing)
        return {n: getattr(value, n) for n in names if not (is_message and n in _NOT_TEXT)}
    raise TypeError(type(value).__name__)


def read_hello(data: Json) -> Hello:
    return _make(Hello, data, build=_make(Build, data["build"]))


def read_inbound(data: Json) -> Inbound:
    inbound = _make(Inbound, data, sent_at=datetime.fromisoformat(data["sent_at"]), gesture=None)
    is_text = all(isinstance(data[field], str) for field in ("channel", "id", "text"))
    if not is_text or inbound.sent_at.tzinfo is None:
        raise ValueError("not a message")
    return inbound


def read_outgoing(data: Json) -> Outgoing:
    return _make(Outgoing, data, actions=[_make(Action, action) for action in data["actions"]])


def read_status(data: Json) -> Status:
    return _make(
        Status,
        data,
        next=data["next"] and _read_upcoming(data["next"]),
        timers=[_read_upcoming(timer) for timer in data["timers"]],
    )


def read_welcome(data: Json) -> Welcome:
    return _make(Welcome, data, greeting=data["greeting"] and read_outgoing(data["greeting"]))


def _read_upcoming(data: Json) -> Upcoming:
    return _make(Upcoming, data, due=datetime.fromisoformat(data["due"]))


def _make(kind: type[Value], data: Json, **nested: object) -> Value:
    known = {field: value for field, value in data.items() if field in kind.__annotations__}
    return kind(**(known | nested))
