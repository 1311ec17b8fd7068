"""A chat's line to the daemon, kept up through crashes, stops and upgrades.

`Conversation.run` does all the talking, on one thread. Any other thread may `say` and `finish`.
"""

import contextlib
import select
import socket
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import Protocol

from constellation.channels.terminal.status_line import count_due
from constellation.failures import sentence_for
from constellation.home import Home
from constellation.ipc import launch, wire
from constellation.ipc.client import SEND_ATTEMPTS, Client, ConnectionLost, NotAnswering
from constellation.lock import POLL_SECONDS
from constellation.values import Inbound, Outgoing, Status
from memory.errors import PatternError

LEAVING_WORDS = ("quit", "exit", "/quit", "/exit")
# Also how soon a chat notices that the daemon has frozen.
REFRESH_SECONDS = 30.0
# How often a chat with no daemon looks for one that was started elsewhere.
LOOK_SECONDS = 0.5
# After a start that failed or didn't last, so that a broken daemon isn't started in a tight loop.
RESTART_GAP_SECONDS = 10.0
# Restarts that may come in a burst before that gap applies.
QUICK_RESTARTS = 3
# The client that asked for an upgrade starts the new daemon. This is how long it is given.
UPGRADE_SECONDS = 15.0
# The longest that opening or ending a chat waits for reminders that are on their way.
CATCH_UP_SECONDS = 3.0
# A repeat follows its original closely.
REMEMBERED_IDS = 1000

PAUSED = "Pattern was stopped, so reminders are paused. Your next message starts it again."


class View(Protocol):
    """Where a conversation is shown."""

    def show(self, message: Outgoing, *, is_begun: bool = False) -> None:
        """Return only once the message is in front of the person.

        One that `is_begun` is what is left after its parts, and may have no text.
        """

    def show_part(self, agent: str, text: str, *, is_begun: bool) -> None:
        """Show the next sentences of a reply that is still being written."""

    def note(self, sentence: str) -> None:
        """Say something about the chat itself."""

    def set_status(self, status: Status | None) -> None:
        """None while there is no daemon."""

    def forget(self, typed: str) -> None:
        """Drop a line from history."""


class Conversation:
    def __init__(self, home: Home, client: Client, view: View) -> None:
        self._home = home
        self._view = view
        self._client: Client | None = client
        self._unsent: deque[Inbound] = deque()
        self._shown: deque[int] = deque(maxlen=REMEMBERED_IDS)
        # Of the reply under way: the parts that have been shown, and who spoke last.
        self._parts: list[str] = []
        self._speaking: str | None = None
        self._is_finishing = False
        self._wake_reader, self._wake_writer = socket.socketpair()
        self._wake_writer.setblocking(False)
        # When to start a daemon unasked, on the monotonic clock. None after a deliberate stop.
        self._restart_at: float | None = None
        self._restarts: deque[float] = deque(maxlen=QUICK_RESTARTS)
        # What the person was last told is wrong, if it still is.
        self._trouble: str | None = None
        self.has_failed = False

    @property
    def is_connected(self) -> bool:
        return self._client is not None

    @property
    def unsent(self) -> int:
        return len(self._unsent)

    def say(self, text: str) -> None:
        self._unsent.append(wire.new_inbound(text))
        self._wake()

    def finish(self) -> None:
        """Have `run` return, once everything said so far has been answered."""
        self._is_finishing = True
        self._wake()

    def run(self) -> None:
        with self._wake_reader, self._wake_writer:
            try:
                with self._surviving():
                    self._join(self._client)
                while self._unsent or not self._is_finishing:
                    with self._surviving():
                        self._step()
                with self._surviving():
                    self._catch_up()
            finally:
                if self._client:
                    self._client.close()

    def _step(self) -> None:
        if self._unsent:
            self._send(self._unsent[0])
            self._unsent.popleft()
        elif not self._client:
            self._reconnect()
        elif self._client.status_is_stale:
            self._view.set_status(self._client.status())
        elif not self._wait(REFRESH_SECONDS):
            self._client.greet()
            self._client.status_is_stale = True

    def _send(self, inbound: Inbound) -> None:
        problem: PatternError = ConnectionLost()
        for attempt in range(SEND_ATTEMPTS):
            # After a break, the reply may already have come as a message that was kept for us.
            show = self._show_once if attempt else self._show
            try:
                client = self._client or self._start()
                if client.hear(inbound, show).private:
                    self._view.forget(inbound.text)
                return
            except ConnectionLost as lost:
                self._drop(lost)
            except PatternError as error:
                problem = error
                if isinstance(error, NotAnswering):
                    self._drop(error)
                break
        self.has_failed = True
        self._view.note(str(problem))
        if not self._client:
            self._trouble = str(problem)
            self._view.note("That message may not have been saved.")

    def _reconnect(self) -> None:
        now = time.monotonic()
        if self._restart_at is not None and now >= self._restart_at:
            self._restarts.append(now)
            self._restart_at = now + RESTART_GAP_SECONDS
            self._start()
        else:
            self._wait(LOOK_SECONDS)
            self._join(launch.connect(self._home))

    def _start(self) -> Client:
        try:
            client = launch.connect_or_start(self._home)
        except OSError as error:
            raise PatternError(sentence_for(error)) from error
        self._join(client)
        return client

    def _join(self, client: Client | None) -> None:
        if not client:
            return
        self._client, client.on_part = client, self._show_part
        if self._trouble:
            self._trouble = None
            self._view.note("Pattern is running again.")
        client.open_chat(self._show_once)
        self._catch_up()

    def _catch_up(self) -> None:
        """Let waiting reminders arrive, so that they come before a reply or the end of input."""
        deadline = time.monotonic() + CATCH_UP_SECONDS
        while self._client:
            status = self._client.status()
            on_their_way = status.waiting + count_due(status, datetime.now(UTC))
            if not on_their_way or time.monotonic() > deadline:
                self._view.set_status(status)
                return
            self._wait(POLL_SECONDS)

    def _wait(self, seconds: float) -> bool:
        """Wait for the person or the daemon, and take what comes. False if nothing did."""
        client = self._client
        if client and client.has_unread:
            client.take_event()
            return True
        sources = [self._wake_reader.fileno(), *([client.fileno()] if client else [])]
        ready, _, _ = select.select(sources, [], [], seconds)
        if self._wake_reader.fileno() in ready:
            self._wake_reader.recv(1 << 12)
        if client and client.fileno() in ready:
            client.take_event()
        return bool(ready)

    def _wake(self) -> None:
        # If the pair is full, a wake-up is already due. If it is closed, `run` has returned.
        with contextlib.suppress(OSError):
            self._wake_writer.send(b".")

    @contextlib.contextmanager
    def _surviving(self) -> Iterator[None]:
        try:
            yield
        except ConnectionLost as lost:
            self._drop(lost)
            if lost.farewell == "stopped":
                self._tell_of(PAUSED)
        except NotAnswering as error:
            self._drop(error)
            self._tell_of(str(error))
        except PatternError as error:
            self._tell_of(str(error) if self._client else f"{error} Reminders are paused.")

    def _drop(self, cause: ConnectionLost | NotAnswering) -> None:
        if self._client:
            self._client.close()
        self._client = None
        self._view.set_status(None)
        now = time.monotonic()
        match cause:
            case ConnectionLost(farewell="stopped"):
                self._restart_at = None
                # It may come back with another database, whose messages have the same ids.
                self._shown.clear()
            case ConnectionLost(farewell="upgrading"):
                self._restart_at = now + UPGRADE_SECONDS
            case _ if len(self._restarts) == QUICK_RESTARTS:
                self._restart_at = self._restarts[0] + RESTART_GAP_SECONDS
            case _:
                self._restart_at = now

    def _tell_of(self, trouble: str) -> None:
        if trouble != self._trouble:
            self._trouble = trouble
            self._view.note(trouble)

    def _show_part(self, agent: str, text: str) -> None:
        self._view.show_part(agent, text, is_begun=agent == self._speaking)
        self._parts.append(text)
        self._speaking = agent

    def _show(self, message: Outgoing) -> None:
        rest, is_begun = message.text, False
        while message.kind == "reply" and self._parts:
            if rest.startswith(part := self._parts.pop(0)):
                rest, is_begun = rest.removeprefix(part).lstrip(), True
        # After a reminder has broken in, what follows needs its speaker's name again.
        is_begun &= message.agent == self._speaking or not rest
        self._speaking = None
        self._view.show(replace(message, text=rest), is_begun=is_begun)
        self._shown.append(message.id)

    def _show_once(self, message: Outgoing) -> None:
        if message.id not in self._shown:
            self._show(message)
