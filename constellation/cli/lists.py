"""`pattern today`, `pattern tasks` and `pattern reminders`."""

import json
import sys

import click

from constellation import one_shot
from constellation.channels.terminal.text import columns, print_note, wrap
from constellation.cli.notes import NOT_RUNNING, mention_waiting
from constellation.home import Home

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


@click.command()
@json_option
def today(as_json: bool) -> None:
    """Show what today holds."""
    _print_list("agenda", as_json)


@click.command()
@json_option
def tasks(as_json: bool) -> None:
    """List the open tasks."""
    _print_list("task.list", as_json)


@click.command()
@json_option
def reminders(as_json: bool) -> None:
    """List the reminders that are set."""
    _print_list("reminder.list", as_json)


def _print_list(op: str, as_json: bool) -> None:
    outcome = one_shot.call(Home.find(), op, seen=not as_json)
    if as_json:
        click.echo(json.dumps(outcome.reply.actions[0].result))
    else:
        click.echo("\n".join(wrap(outcome.reply.text, columns(sys.stdout))))
    status = outcome.status
    if not outcome.has_daemon and status and (status.next or status.timers):
        print_note(NOT_RUNNING)
    mention_waiting(outcome)
