"""The commands of `pattern memory` that are one operation on a block each."""

import sys

import click

from constellation import one_shot
from constellation.cli.asking import tell
from constellation.home import Home
from constellation.ipc import wire
from constellation.values import Outgoing
from tools.commands import json_option

label_argument = click.argument("label", metavar="BLOCK")
# All that follows the name is text, since a line may well begin with a dash.
_TAKES_TEXT = {"allow_interspersed_args": False}


def ask(op: str, **args: str | int) -> Outgoing:
    """A read leaves no trace this way, and so no copy of the text."""
    sent = {
        name: wire.abridged(value, wire.MAX_SENT_CHARS) if isinstance(value, str) else value
        for name, value in args.items()
    }
    return one_shot.call(Home.find(), op, sent, seen=False).reply


@click.command()
@json_option
def blocks(as_json: bool) -> None:
    """List every block, archived ones too."""
    tell(ask("block.list"), as_json)


@click.command()
@click.argument("label", metavar="[BLOCK]", required=False)
@click.argument("when", nargs=-1)
@json_option
def show(label: str | None = None, when: tuple[str, ...] = (), as_json: bool = False) -> None:
    """Show a block, or all that are in view.

    WHEN is a version's number, or a time such as "yesterday 3pm".
    """
    tell(ask("block.show", label=label, at=" ".join(when)) if label else ask("block.view"), as_json)


@click.command()
@label_argument
@click.argument("when", nargs=-1)
@json_option
def history(label: str, when: tuple[str, ...], as_json: bool) -> None:
    """List a block's last ten edits, up to WHEN."""
    tell(ask("block.history", label=label, until=" ".join(when)), as_json)


@click.command()
@label_argument
@click.argument("since", default="")
@click.argument("until", default="")
@json_option
def diff(label: str, since: str, until: str, as_json: bool) -> None:
    """Show a block's last edit, or all since a version or time."""
    tell(ask("block.diff", label=label, since=since, until=until), as_json)


@click.command()
@label_argument
@click.argument("when", nargs=-1)
def rollback(label: str, when: tuple[str, ...]) -> None:
    """Bring back a block's previous text, or that of WHEN."""
    tell(ask("block.rollback", label=label, to=" ".join(when)))


@click.command(context_settings=_TAKES_TEXT)
@label_argument
@click.argument("text", nargs=-1)
def create(label: str, text: tuple[str, ...]) -> None:
    """Start a working block."""
    tell(ask("block.create", label=label, text=_typed(text)))


@click.command(context_settings=_TAKES_TEXT)
@label_argument
@click.argument("text", nargs=-1, required=True)
def append(label: str, text: tuple[str, ...]) -> None:
    """Add a line to a block. TEXT may be - for standard input."""
    tell(ask("block.append", label=label, text=_typed(text)))


@click.command()
@label_argument
def load(label: str) -> None:
    """Keep a working block in view for a day."""
    tell(ask("block.load", label=label))


@click.command()
@label_argument
def pin(label: str) -> None:
    """Keep a working block in view for good."""
    tell(ask("block.pin", label=label))


@click.command()
@label_argument
def archive(label: str) -> None:
    """Put a working block out of view, pinned or not."""
    tell(ask("block.archive", label=label))


@click.command()
@label_argument
@click.argument("access", type=click.Choice(["read-only", "append-only", "open"]))
def protect(label: str, access: str) -> None:
    """Say what agents may do to a block."""
    tell(ask("block.protect", label=label, access=access))


def _typed(text: tuple[str, ...]) -> str:
    if text == ("-",):
        return sys.stdin.buffer.read(wire.MAX_READ_BYTES).decode(errors="replace")
    return " ".join(text)


COMMANDS = [blocks, show, history, diff, rollback, create, append, load, pin, archive, protect]
