"""How commands print, and how they ask before they act."""

import json
import sys

import click

from constellation.channels.terminal.text import columns, wrap
from constellation.values import Outgoing
from memory.errors import PatternError

yes_option = click.option("--yes", "-y", is_flag=True, help="Show what happens, but don't ask.")


def show(text: str) -> None:
    click.echo("\n".join(wrap(text, columns(sys.stdout))))


def tell(reply: Outgoing, as_json: bool = False) -> None:
    """An operation's words, or its result."""
    if as_json:
        click.echo(json.dumps(reply.actions[0].result))
    else:
        show(reply.text)


def agree(question: str, yes: bool, otherwise: str, deed: str) -> None:
    """Returns only on a yes. With no terminal to ask on, that takes `--yes`."""
    if not yes and not (sys.stdin and sys.stdin.isatty()):
        raise PatternError(f"{otherwise} To {deed}, add --yes.")
    if not yes and not click.confirm(question, err=True):
        raise PatternError(otherwise)
