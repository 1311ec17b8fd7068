"""`pattern clients`."""

import click

from tools.commands import Desk, json_option


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def clients(ctx: click.Context, as_json: bool) -> None:
    """List the clients, with their rates and unbilled time."""
    if ctx.invoked_subcommand is None:
        ctx.obj.show("client.list", as_json=as_json)


@clients.command()
@click.argument("name")
@click.option("--project", help="Add a project of theirs too.")
@click.pass_obj
def add(desk: Desk, name: str, project: str | None) -> None:
    """Add a client, or a project."""
    if project:
        desk.show("client.project", {"client": name, "project": project})
    else:
        desk.show("client.add", {"name": name})


@clients.command()
@click.argument("client")
@click.argument("rate")
@click.option("--project", default="", help="For this project only.")
@click.option("--since", default="", help="The first day of the rate. Today if left out.")
@click.pass_obj
def rate(desk: Desk, /, **args: str) -> None:
    """Set a client's hourly rate, such as "80" or "95.50 EUR"."""
    desk.show("client.rate", args)
