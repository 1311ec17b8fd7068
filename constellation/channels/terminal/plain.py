"""The chat for pipes and dumb terminals: a message per line in, plain lines out."""

import contextlib
import os
import sys
import threading
import time
from collections.abc import Iterator

from constellation.channels.terminal.conversation import LEAVING_WORDS, Conversation
from constellation.channels.terminal.text import print_message, print_note
from constellation.home import Home
from constellation.ipc.client import Client
from constellation.ipc.wire import MAX_READ_BYTES, abridged
from constellation.lock import POLL_SECONDS
from constellation.values import Outgoing, Status, Welcome

# Lines read ahead of their replies. Enough that each is stamped when it was written, and few
# enough that endless input can't fill memory.
READ_AHEAD_LINES = 100


class PlainView:
    def show(self, message: Outgoing, *, is_begun: bool = False) -> None:
        if message.kind != "reply" and sys.stdout.isatty():
            print("\a", end="")
        if message.text or message.choices or not is_begun:
            print_message(message, speaker="" if is_begun else f"{message.agent.capitalize()}: ")

    def show_part(self, agent: str, text: str, *, is_begun: bool) -> None:
        self.show(Outgoing(0, "reply", agent, text), is_begun=is_begun)

    def note(self, sentence: str) -> None:
        print_note(sentence)

    def set_status(self, status: Status | None) -> None:
        """There is no status line."""

    def forget(self, typed: str) -> None:
        """There is no history."""


def run_plain_chat(home: Home, client: Client, welcome: Welcome) -> Conversation:
    """Chat until input ends, and return the finished conversation."""
    view = PlainView()
    if welcome.greeting:
        view.show(welcome.greeting)
    conversation = Conversation(home, client, view)
    threading.Thread(target=_feed, args=(conversation,), daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        conversation.run()
    return conversation


def read_lines(descriptor: int) -> Iterator[str]:
    """Each line as it arrives, with the middle of an enormous one left out."""
    line = b""
    # Not sys.stdin, whose lock would abort Python if it exits while this thread is reading.
    while chunk := os.read(descriptor, 1 << 16):
        *ended, rest = chunk.split(b"\n")
        for end in ended:
            yield _decode(line + end)
            line = b""
        line = abridged(line + rest, MAX_READ_BYTES)
    if line:
        yield _decode(line)


def _decode(line: bytes) -> str:
    return line.decode("utf-8-sig", errors="replace").removesuffix("\r")


def _feed(conversation: Conversation) -> None:
    # Input that can't be read has ended.
    with contextlib.suppress(OSError):
        for line in read_lines(sys.stdin.fileno()) if sys.stdin else ():
            if line.strip().lower() in LEAVING_WORDS:
                break
            if line.strip():
                conversation.say(line)
            while conversation.unsent >= READ_AHEAD_LINES:
                time.sleep(POLL_SECONDS)
    conversation.finish()
