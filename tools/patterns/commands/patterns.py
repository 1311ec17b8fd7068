"""`pattern patterns`."""

from typing import Any

import click

from tools.commands import Desk, json_option
from tools.reply import brief, count
from tools.text import printable

_id = click.argument("number", type=click.IntRange(1, 10**12))


@click.group(invoke_without_command=True)
@click.option("--category", default="", help="Only those of one category, such as sleep.")
@click.option("--rejected", is_flag=True, help="List the rejected ones instead.")
@json_option
@click.pass_context
def patterns(context: click.Context, category: str, rejected: bool, as_json: bool) -> None:
    """List what seems to keep happening, and confirm, reject or reword it."""
    if context.invoked_subcommand:
        return
    desk: Desk = context.obj
    args = {"category": category, "rejected": rejected}
    if as_json:
        desk.show("pattern.list", args, as_json=True)
        return
    answer = desk.call("pattern.list", args)
    entries = [_entry(each) for each in answer.result["patterns"]]
    click.echo(printable("\n".join(entries) or answer.text))
    if entries:
        desk.note("`pattern patterns show NUMBER` gives the evidence for one.")


def _entry(card: dict[str, Any]) -> str:
    facts = f"{card['category']}, {card['state']}, confidence {card['confidence']:.0%}"
    return f"{card['id']:>3}  {card['text']}\n     {facts}, used {count(card['uses'], 'time')}"


@patterns.command()
@_id
@json_option
@click.pass_obj
def show(desk: Desk, number: int, as_json: bool) -> None:
    """Show one pattern, with all of its evidence."""
    args = {"which": f"pattern:{number}"}
    if as_json:
        desk.show("pattern.show", args, as_json=True)
        return
    card = desk.call("pattern.show", args).result
    lines = [f"     {each['at'][:10]}  {brief(each['text'], 300)}" for each in card["evidence"]]
    earlier = [f"     Earlier: {wording}" for wording in card["earlier"]]
    click.echo(printable("\n".join([_entry(card), *lines, *earlier])))


@patterns.command()
@_id
@click.pass_obj
def confirm(desk: Desk, number: int) -> None:
    """Say that a pattern is true."""
    answer = desk.call("pattern.confirm", {"which": f"pattern:{number}"})
    click.echo(printable(answer.text.splitlines()[0]))


@patterns.command()
@_id
@click.pass_obj
def reject(desk: Desk, number: int) -> None:
    """Say that a pattern isn't true. It won't be suggested again."""
    desk.show("pattern.reject", {"which": f"pattern:{number}"})


@patterns.command()
@_id
@click.argument("text", nargs=-1, required=True)
@click.pass_obj
def reword(desk: Desk, number: int, text: tuple[str, ...]) -> None:
    """Put a pattern in your own words."""
    desk.show("pattern.reword", {"which": f"pattern:{number}", "text": " ".join(text)})


@patterns.command()
@json_option
@click.pass_obj
def plans(desk: Desk, as_json: bool) -> None:
    """List the if-then plans, and whether each has helped."""
    desk.show("pattern.plans", as_json=as_json)
