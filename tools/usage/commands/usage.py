"""`pattern usage`."""

import click

from tools.commands import Desk, json_option


@click.command()
@click.option("--days", type=click.IntRange(1, 3660), default=7, help="How far back; 7 if unset.")
@json_option
@click.pass_obj
def usage(desk: Desk, days: int, as_json: bool) -> None:
    """Show what was spent on language models, and on what."""
    desk.show("usage", {"days": days}, as_json=as_json)
