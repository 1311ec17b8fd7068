"""`pattern code`."""

import textwrap
from pathlib import Path

import click

from tools.code import generating, library
from tools.commands import Desk, json_option
from tools.text import printable


@click.group(invoke_without_command=True)
@click.option("--about", default="", help="Only those that bear on this, with their examples.")
@json_option
@click.pass_context
def code(context: click.Context, about: str, as_json: bool) -> None:
    """List the code patterns that are remembered."""
    if context.invoked_subcommand:
        return
    desk: Desk = context.obj
    op, args = ("code.find", {"about": about}) if about else ("code.list", {})
    if as_json:
        desk.show(op, args, as_json=True)
        return
    answer, lines = desk.call(op, args), []
    for each in answer.result["patterns"]:
        facts = ", ".join(
            each[key] for key in ("language", "category", "state", "place") if each[key]
        )
        lines.append(f"{each['id']:>3}  {each['name']} ({facts})")
        lines += [textwrap.indent(each["example"], " " * 5)] * bool(about)
    click.echo(printable("\n".join(lines) or answer.text))


@code.command()
@click.argument(
    "file", type=click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path)
)
@click.pass_obj
def load(desk: Desk, file: Path) -> None:
    """Remember the patterns in a library. It is read as data, and never run."""
    generating.remember(desk, file, library.load(file))


@code.command()
@click.argument("path", type=click.Path(resolve_path=True))
@click.pass_obj
def drop(desk: Desk, path: str) -> None:
    """Stop using the patterns of a folder or a library."""
    desk.show("code.drop", {"path": path})
