"""`pattern invoices`."""

import click

from tools.commands import Desk, json_option

_which = click.argument("which")
_number = click.option("--number", default="", help="The invoice's number.")
_due = click.option("--due", default="", help='Such as "net 30" or "15 April".')
_day = click.option("--on", "when", default="", help="The day. Today if left out.")


@click.group(invoke_without_command=True)
@click.option("--client", default="", help="Only this client's.")
@click.option("--all", "everything", is_flag=True, help="Paid and void ones too.")
@json_option
@click.pass_context
def invoices(ctx: click.Context, client: str, everything: bool, as_json: bool) -> None:
    """List the unpaid invoices. WHICH is an invoice's number, or a client."""
    if ctx.invoked_subcommand is None:
        ctx.obj.show("invoice.list", {"client": client, "everything": everything}, as_json=as_json)


@invoices.command()
@click.argument("client")
@click.argument("amount")
@_number
@_due
@click.option("--sent", default="", help="The day it went out. Today if left out.")
@click.option("--for", "what", default="", help="What it is for.")
@click.pass_obj
def add(desk: Desk, /, **args: str) -> None:
    """Record an invoice that you have sent."""
    desk.show("invoice.add", args)


@invoices.command()
@click.argument("client")
@click.option("--period", default="", help='Only these days, such as "March".')
@_number
@_due
@click.option("--yes", "checked", is_flag=True, help="Bill long unbroken runs as they stand.")
@click.pass_obj
def make(desk: Desk, /, **args: str | bool) -> None:
    """Make an invoice from a client's unbilled hours."""
    desk.show("invoice.make", args)


@invoices.command()
@_which
@json_option
@click.pass_obj
def show(desk: Desk, which: str, as_json: bool) -> None:
    """Show an invoice as it was issued, with its payments."""
    desk.show("invoice.show", {"which": which}, as_json=as_json)


@invoices.command()
@_which
@_day
@click.pass_obj
def sent(desk: Desk, /, **args: str) -> None:
    """Say that an invoice has gone out."""
    desk.show("invoice.sent", args)


@invoices.command()
@_which
@click.argument("amount", default="")
@_day
@click.pass_obj
def paid(desk: Desk, /, **args: str) -> None:
    """Record a payment: of AMOUNT, or else of all that is left."""
    desk.show("invoice.paid", args)


@invoices.command()
@_which
@click.pass_obj
def void(desk: Desk, which: str) -> None:
    """Void an invoice. It stays on record."""
    desk.show("invoice.void", {"which": which})


@invoices.command("follow-up")
@_which
@click.pass_obj
def follow_up(desk: Desk, which: str) -> None:
    """Print a follow-up for you to send."""
    click.echo(desk.call("invoice.follow_up", {"which": which}).result["text"])
