"""Showing what a command is about to do, and asking before it does."""

import sys

import click

from constellation.channels.terminal.text import columns, wrap
from memory.errors import PatternError

yes_option = click.option("--yes", "-y", is_flag=True, help="Show what happens, but don't ask.")


def show(text: str) -> None:
    click.echo("\n".join(wrap(text, columns(sys.stdout))))


def agree(question: str, yes: bool, otherwise: str, deed: str) -> None:
    """Returns only on a yes. With no terminal to ask on, that takes `--yes`."""
    if not yes and not (sys.stdin and sys.stdin.isatty()):
        raise PatternError(f"{otherwise} To {deed}, add --yes.")
    if not yes and not click.confirm(question, err=True):
        raise PatternError(otherwise)
