"""`pattern today`, `pattern tasks` and `pattern reminders`."""

import click

from constellation.cli.desk import HomeDesk
from tools.commands import json_option


@click.command()
@json_option
def today(as_json: bool) -> None:
    """Show what today holds."""
    HomeDesk().show("agenda", as_json=as_json)


@click.command()
@json_option
def tasks(as_json: bool) -> None:
    """List the open tasks."""
    HomeDesk().show("task.list", as_json=as_json)


@click.command()
@json_option
def reminders(as_json: bool) -> None:
    """List the reminders that are set."""
    HomeDesk().show("reminder.list", as_json=as_json)
