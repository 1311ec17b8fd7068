"""One request from a command: to the daemon if there is one, or else to a runtime of its own."""

import contextlib
import os
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from constellation import footprint, lock
from constellation.home import PRIVATE_UMASK, Home
from constellation.ipc import launch
from constellation.ipc.client import SEND_ATTEMPTS, Client, ConnectionLost
from constellation.ipc.wire import Json
from constellation.values import Inbound, Outgoing, Status
from memory.errors import PatternError

if TYPE_CHECKING:
    from constellation.runtime import Runtime


@dataclass(frozen=True)
class Outcome:
    reply: Outgoing
    # How things stood afterwards, unless that couldn't be read.
    status: Status | None
    # False if nothing is running to deliver reminders.
    has_daemon: bool


def hear(home: Home, inbound: Inbound, show: Callable[[Outgoing], None]) -> Outcome:
    """One turn. If `show` raises, the reply is kept for the next chat."""

    async def in_process(runtime: "Runtime") -> Outgoing:
        from constellation.channels.channel import DeliveryFailed

        replies: list[Outgoing] = []
        failures: list[OSError] = []

        async def answer(reply: Outgoing) -> None:
            replies.append(reply)
            try:
                show(reply)
            except OSError as error:
                failures.append(error)
                raise DeliveryFailed("standard output is closed") from error

        await runtime.hear(inbound, answer)
        if failures:
            raise failures[0]
        return replies[-1]

    return _ask(home, lambda client: client.hear(inbound, show), in_process)


def call(home: Home, op: str, args: Json | None = None, *, seen: bool = True) -> Outcome:
    """Run an operation once, however often it must be sent. `seen` is False for a script's read."""
    request_id = os.urandom(16).hex()
    return _ask(
        home,
        lambda client: client.call(op, args, seen=seen, request_id=request_id),
        lambda runtime: runtime.call(op, args or {}, seen=seen, request_id=request_id),
    )


def call_each(home: Home, op: str, calls: Iterator[Json], done: Callable[[Json], None]) -> None:
    """Run an operation that is safe to run twice on each of `calls`, and pass on the results."""
    # Where a connection is lost, the next one starts with the call that was under way.
    under_way = list(islice(calls, 1))

    def advance(reply: Outgoing) -> None:
        done(reply.actions[0].result)
        under_way[:] = islice(calls, 1)

    def through_daemon(client: Client) -> Outgoing:
        while True:
            advance(reply := client.call(op, under_way[0], seen=False))
            if not under_way:
                return reply

    async def in_process(runtime: "Runtime") -> Outgoing:
        while True:
            advance(reply := await runtime.call(op, under_way[0], seen=False))
            if not under_way:
                return reply

    if under_way:
        _ask(home, through_daemon, in_process)


def _ask(
    home: Home,
    through_daemon: Callable[[Client], Outgoing],
    in_process: Callable[["Runtime"], Awaitable[Outgoing]],
) -> Outcome:
    attempts = 0
    for _ in launch.waiting_for_turn(home):
        if client := launch.connect(home):
            attempts += 1
            try:
                with client:
                    return _ask_daemon(client, through_daemon)
            except ConnectionLost:
                if attempts == SEND_ATTEMPTS:
                    raise
        elif not lock.daemon_exists(home) and (outcome := _ask_own_runtime(home, in_process)):
            return outcome
    raise lock.HomeBusy(home)


def _ask_daemon(client: Client, request: Callable[[Client], Outgoing]) -> Outcome:
    reply = request(client)
    # The request has succeeded, whatever happens to this.
    with contextlib.suppress(PatternError):
        return Outcome(reply, client.status(), has_daemon=True)
    return Outcome(reply, None, has_daemon=True)


def _ask_own_runtime(
    home: Home, request: Callable[["Runtime"], Awaitable[Outgoing]]
) -> Outcome | None:
    """None while another process owns the home."""
    footprint.before_loading()
    # Imported before taking the lock, so that others wait only for the work itself.
    import asyncio

    from constellation.config import load_settings
    from constellation.logs import configure_logs
    from constellation.runtime import Runtime
    from memory.clock import SystemClock

    async def run() -> Outcome:
        settings = load_settings(home)
        configure_logs(settings.log_level, home.log_file)
        async with Runtime.open(home, settings, SystemClock()) as runtime:
            reply = await request(runtime)
            status = None
            with contextlib.suppress(PatternError):
                status = await runtime.status()
        # A daemon may have come meanwhile, and be waiting for its turn.
        return Outcome(reply, status, has_daemon=lock.daemon_exists(home))

    os.umask(PRIVATE_UMASK)
    home.create()
    if not (ownership := lock.try_to_own(home)):
        return None
    with ownership:
        return asyncio.run(run())
