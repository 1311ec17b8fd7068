"""`pattern memory held` and `pattern memory forget`."""

import sys

import click

from constellation import one_shot
from constellation.channels.terminal.text import columns, print_note, wrap
from constellation.cli.memory_blocks import ask, tell
from constellation.home import Home
from memory.errors import PatternError
from tools.commands import json_option


@click.command()
@click.argument("kind", nargs=-1)
@click.option("--page", type=click.IntRange(1), default=1, help="Which page of that kind.")
@json_option
def held(kind: tuple[str, ...], page: int, as_json: bool) -> None:
    """Count all that is held about you, or list one KIND of it."""
    reply = ask("held", kind=" ".join(kind), page=page)
    tell(reply, as_json)
    if reply.choices and not as_json:
        print_note(f"--page {page + 1} shows more.")


@click.command()
@click.argument("words", nargs=-1)
@click.option("--note", type=click.IntRange(1), metavar="ID", help="Erase this note instead.")
@click.option("--block", metavar="BLOCK", help="Erase this block instead.")
@click.option("--yes", "-y", is_flag=True, help="Show what goes, but don't ask.")
def forget(words: tuple[str, ...], note: int | None, block: str | None, yes: bool) -> None:
    """Erase all that holds WORDS, for good.

    It shows what would go, and asks first.
    """
    if sum(map(bool, (words, note, block))) != 1:
        raise click.UsageError("Give some WORDS, or --note, or --block.")
    which = f"note:{note}" if note else ""
    reply = ask("erase.preview", words=" ".join(words), which=which, label=block or "")
    confirm = reply.actions[0].result["confirm"]
    if confirm is None:
        return tell(reply)
    shown, _, question = reply.text.rpartition("\n")
    click.echo("\n".join(wrap(shown, columns(sys.stdout))))
    if not yes and not (sys.stdin and sys.stdin.isatty()):
        raise PatternError("Nothing is erased. To erase this for good, add --yes.")
    if not yes and not click.confirm(question, err=True):
        raise PatternError("Nothing is erased.")
    reply = one_shot.call(Home.find(), "erase.confirm", confirm).reply
    if not reply.actions[0].result["is_erased"]:
        raise PatternError(f"{reply.text.splitlines()[0]} Run this again.")
    return tell(reply)
