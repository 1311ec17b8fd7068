"""The daemon's side of the socket: each request becomes one call on the runtime."""

import asyncio
import contextlib
import os
import socket
from collections.abc import AsyncIterator, Callable, Coroutine
from dataclasses import replace
from typing import TYPE_CHECKING

import structlog

from constellation.build import this_build
from constellation.channels.terminal.chats import OpenChats
from constellation.home import PRIVATE_FILE, Home
from constellation.ipc import wire
from constellation.ipc.address import short_address
from constellation.ipc.peer import SHOWN_SECONDS, Peer
from constellation.values import Inbound, Outgoing
from memory.errors import PatternError

if TYPE_CHECKING:
    from constellation.runtime import Runtime

log = structlog.get_logger()

UNREADABLE = "Pattern couldn't read that request."


class Server:
    def __init__(
        self,
        home: Home,
        chats: OpenChats,
        on_stop: Callable[[wire.Farewell], None],
        before_request: Callable[[], None] = lambda: None,
        settings_fault: Callable[[], str | None] = lambda: None,
    ) -> None:
        self._home = home
        self._before_request, self._settings_fault = before_request, settings_fault
        self._has_runtime = asyncio.Event()
        self._requests_in_runtime = 0
        self._chats = chats
        self._on_stop = on_stop
        self._listener: asyncio.Server | None = None
        self._peers: set[Peer] = set()
        self._reading: set[asyncio.Task[None]] = set()
        self._answering: set[asyncio.Task[None]] = set()
        self._is_closing = False

    def serve(self, runtime: "Runtime") -> None:
        self._runtime = runtime
        self._has_runtime.set()

    @property
    def is_busy(self) -> bool:
        is_hearing = self._has_runtime.is_set() and self._runtime.is_hearing
        return self._requests_in_runtime > 0 or is_hearing

    def hold_requests(self) -> None:
        """Keep new requests waiting for the next `serve`."""
        self._has_runtime.clear()

    async def listen(self) -> None:
        """Make the socket, in place of any that a crash left. The caller holds the lock."""
        if self._listener:
            self._listener.close()
        listening = socket.socket(socket.AF_UNIX)
        try:
            self._home.socket.unlink(missing_ok=True)
            with short_address(self._home.socket) as address:
                listening.bind(address)
            # Nobody can connect until it listens, which is after this.
            self._home.socket.chmod(PRIVATE_FILE)
        except OSError as error:
            listening.close()
            raise PatternError(
                f"Pattern can't make its socket in {self._home.data_folder} ({error.strerror})."
            ) from error
        self._listener = await asyncio.start_unix_server(
            self._accept, sock=listening, limit=wire.MAX_REQUEST_BYTES
        )

    async def close(self, farewell: wire.Farewell | None) -> None:
        """Finish the turns in flight, then hang up. With no farewell, chats see a crash."""
        self._is_closing = True
        if self._listener:
            self._listener.close()
        with contextlib.suppress(OSError):
            self._home.socket.unlink()
        if self._answering:
            await asyncio.wait(self._answering, timeout=SHOWN_SECONDS)
        for peer in self._peers:
            if farewell:
                peer.send(event="goodbye", data=farewell)
            peer.close()
        unfinished = self._reading | self._answering
        for task in unfinished:
            task.cancel()
        await asyncio.gather(*unfinished, return_exceptions=True)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        peer = Peer(writer)
        self._peers.add(peer)
        _start_among(self._reading, self._read(peer, reader))

    async def _read(self, peer: Peer, reader: asyncio.StreamReader) -> None:
        try:
            while line := await reader.readline():
                self._receive(peer, wire.decode(line))
                if peer.unanswered > wire.MAX_UNANSWERED:
                    most = wire.MAX_UNANSWERED
                    peer.send(id=None, error=f"At most {most} requests may wait for an answer.")
                    break
        except ValueError:
            limit = wire.MAX_REQUEST_BYTES
            peer.send(id=None, error=f"A request is one line of JSON, of {limit} bytes at most.")
        except OSError:
            pass
        finally:
            self._peers.discard(peer)
            self._chats.remove(peer)
            peer.close()

    def _receive(self, peer: Peer, request: wire.Json) -> None:
        match request:
            case {"op": "shown", "args": {"id": int(message_id)}}:
                has_thawed = peer.is_frozen
                peer.confirm(message_id)
                if has_thawed:
                    self._runtime.channel_opened()
            case _ if self._is_closing:
                pass  # The client sends it again, to whoever has the home next.
            case _:
                peer.unanswered += 1
                # A task of its own, so that the "shown" which it waits for can be read meanwhile.
                _start_among(self._answering, self._answer(peer, request))

    async def _answer(self, peer: Peer, request: wire.Json) -> None:
        request_id = request.get("id")
        try:
            match request:
                case {"op": "hello" | "stop"}:
                    peer.send(id=request_id, result=await self._result(peer, request))
                case {"v": wire.PROTOCOL, "op": "hear", "args": {"message": dict(message)}}:
                    async with self._in_runtime():
                        await self._hear(peer, request_id, _read_inbound(message), request)
                case _:
                    async with self._in_runtime():
                        peer.send(id=request_id, result=await self._result(peer, request))
        except PatternError as error:
            log.warning("request_refused", exc_info=True)
            peer.send(id=request_id, error=str(error))
        except Exception:
            log.exception("request_failed")
            sentence = f"Something went wrong inside Pattern; {self._home.log_file} says where."
            peer.send(id=request_id, error=sentence)
        finally:
            peer.unanswered -= 1

    @contextlib.asynccontextmanager
    async def _in_runtime(self) -> AsyncIterator[None]:
        self._before_request()
        await self._has_runtime.wait()
        self._requests_in_runtime += 1
        try:
            yield
        finally:
            self._requests_in_runtime -= 1

    async def _hear(
        self, peer: Peer, request_id: object, inbound: Inbound, request: wire.Json
    ) -> None:
        async def answer(reply: Outgoing) -> None:
            await peer.hand_over(reply, id=request_id, result=reply)

        def show(agent: str, text: str) -> None:
            peer.send(event="part", data={"agent": agent, "text": text})

        await self._runtime.hear(inbound, answer, show if request["args"].get("parts") else None)
        self._chats.hint_at_change()

    async def _result(self, peer: Peer, request: wire.Json) -> object:
        match request:
            case {"op": "hello"}:
                return wire.Hello(wire.PROTOCOL, this_build(), os.getpid())
            case {"op": "stop", "args": {"farewell": "upgrading"}}:
                self._on_stop("upgrading")
            case {"op": "stop"}:
                self._on_stop("stopped")
            case _ if request.get("v") != wire.PROTOCOL:
                raise PatternError("That request is from a different version of Pattern.")
            case {"op": "status"}:
                return replace(await self._runtime.status(), settings_fault=self._settings_fault())
            case {"op": "welcome"}:
                return await self._runtime.welcome()
            case {"op": "call", "args": {"name": str(name), "args": dict(args), "seen": seen}}:
                request_id = str(request["args"].get("request_id") or "") or None
                return await self._runtime.call(name, args, seen=bool(seen), request_id=request_id)
            case {"op": "tools"}:
                return await self._runtime.tools()
            case {"op": "use_tool", "args": {"name": str(name), "args": dict(args)}}:
                return await self._runtime.use_tool(name, args)
            case {"op": "open_chat"}:
                if peer in self._peers:
                    self._chats.add(peer)
                    self._runtime.channel_opened()
            case _:
                raise PatternError(UNREADABLE)
        return None


def _start_among(tasks: set[asyncio.Task[None]], work: Coroutine[None, None, None]) -> None:
    task = asyncio.create_task(work)
    tasks.add(task)
    task.add_done_callback(tasks.discard)


def _read_inbound(data: wire.Json) -> Inbound:
    try:
        return wire.read_inbound(data)
    except (KeyError, TypeError, ValueError):
        raise PatternError(UNREADABLE) from None
