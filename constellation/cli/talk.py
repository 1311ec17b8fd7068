"""`pattern chat` and `pattern say`."""

import os
import re
import sys

import click

from constellation import one_shot
from constellation.build import this_build
from constellation.channels.terminal.text import print_message, print_note
from constellation.cli.notes import NOT_RUNNING, mention_waiting
from constellation.home import Home
from constellation.ipc import launch, wire
from constellation.values import Outgoing
from memory.errors import PatternError

# Tens of megabytes: past any real text, so that endless input still gets its answer.
MAX_INPUT_CHUNKS = 100


@click.command()
def chat() -> None:
    """Open the chat, and start Pattern if needed.

    With input from a pipe, each line is one message, and the chat ends when the input does.
    """
    _require_output()
    this_build()
    home = Home.find()
    is_typed = bool(sys.stdin) and sys.stdin.isatty()
    if is_typed and sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown"):
        from constellation.channels.terminal.screen import run_screen_chat as run_chat
    else:
        from constellation.channels.terminal.plain import run_plain_chat as run_chat

    client = launch.connect_or_start(home)
    conversation = run_chat(home, client, client.welcome())
    if conversation.unsent:
        raise PatternError("Your last message may not have been saved.")
    if not conversation.is_connected:
        print_note(NOT_RUNNING)
    elif is_typed:
        print_note("Pattern keeps running in the background; `pattern stop` stops it.")
    if conversation.has_failed and not is_typed:
        sys.exit(1)


class Sentence(click.Command):
    """A command whose words may begin with a dash, as a pasted list does."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and not re.fullmatch(r"--|--?[A-Za-z][\w=-]*", args[0]):
            args = ["--", *args]
        return super().parse_args(ctx, args)


@click.command(cls=Sentence)
@click.argument("text", nargs=-1, required=True)
def say(text: tuple[str, ...]) -> None:
    """Send one message, and print the reply.

    TEXT is one or more words, or - to read the message from standard input.
    """
    _require_output()
    words = _read_input() if text == ("-",) else " ".join(text)
    outcome = one_shot.hear(Home.find(), wire.new_inbound(words), print_message)
    if not outcome.has_daemon and _has_scheduled(outcome.reply):
        print_note(NOT_RUNNING)
    mention_waiting(outcome)


def _require_output() -> None:
    # Printing to a closed standard output succeeds in silence, and would count as a delivery.
    if sys.stdout is None:
        raise PatternError("Standard output is closed, so Pattern has nowhere to answer.")


def _read_input() -> str:
    raw = b""
    for _ in range(MAX_INPUT_CHUNKS if sys.stdin else 0):
        chunk = sys.stdin.buffer.read(wire.MAX_READ_BYTES)
        raw = wire.abridged(raw + chunk, wire.MAX_READ_BYTES)
        if len(chunk) < wire.MAX_READ_BYTES:
            break
    return raw.decode("utf-8-sig", errors="replace").replace("\r\n", "\n").removesuffix("\n")


def _has_scheduled(reply: Outgoing) -> bool:
    return any(
        action.writes and action.op.startswith(("reminder.", "timer.")) for action in reply.actions
    )
