"""`pattern hours`: the timesheet as a table or as CSV, and changes to it."""

import csv
import io
import unicodedata
from typing import Any

import click

from tools.commands import Desk, json_option

_COLUMNS = ("Date", "Client", "Project", "Hours", "Minutes", "Note", "Invoice")
# A spreadsheet runs a cell that begins with one of these, or with its full-width form.
_FORMULA = ("=", "+", "-", "@")

_day_option = click.option("--on", "when", default="", help="The day. Today if left out.")


@click.group(invoke_without_command=True)
@click.option("--client", default="", help="Only this client's, or this project's.")
@click.option("--period", help='Such as "March", "Q1" or "1 to 15 May". This week if left out.')
@click.option("--unbilled", is_flag=True, help="All that is on no invoice yet.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, for a spreadsheet.")
@json_option
@click.pass_context
def hours(
    ctx: click.Context, client: str, period: str | None, unbilled: bool, as_csv: bool, as_json: bool
) -> None:
    """Show the timesheet."""
    if ctx.invoked_subcommand:
        return
    if (as_csv and as_json) or (unbilled and period):
        ctx.fail(f"Give {'--csv or --json' if as_csv and as_json else '--period or --unbilled'}.")
    desk: Desk = ctx.obj
    op = "hours.unbilled" if unbilled else "hours.sheet"
    args = {"client": client} | ({"period": period} if period else {})
    if as_json:
        desk.show(op, args, as_json=True)
        return
    answer = desk.call(op, args)
    rows = answer.result["rows"]
    if as_csv:
        click.echo(_csv(rows), nl=False)
    else:
        click.echo(_table(rows) if rows else answer.text.splitlines()[0])
    for remark in answer.result["remarks"]:
        desk.note(remark)


@hours.command()
@click.argument("client")
@click.argument("length")
@_day_option
@click.option("--project", default="", help="The client's project that it was for.")
@click.option("--note", default="", help="What the work was.")
@click.pass_obj
def add(desk: Desk, /, **args: str) -> None:
    """Add time, such as "2h", "1:30" or "9 to 11:15"."""
    desk.show("hours.add", args)


@hours.command()
@click.argument("client")
@click.argument("length")
@_day_option
@click.pass_obj
def correct(desk: Desk, /, **args: str) -> None:
    """Set a client's total for a day."""
    desk.show("hours.correct", args)


@hours.command()
@_day_option
@json_option
@click.pass_obj
def gaps(desk: Desk, when: str, as_json: bool) -> None:
    """Show the stretches of a day that had no timer."""
    desk.show("hours.gaps", {"when": when}, as_json=as_json)


def _csv(rows: list[dict[str, Any]]) -> bytes:
    """With a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    # Every text is quoted, so that a semicolon in one can't begin a cell either.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_COLUMNS)
    for row in rows:
        client, project, note, invoice = map(_inert, _texts(row))
        time = round(row["minutes"] / 60, 2), row["minutes"]
        writer.writerow([row["day"], client, project, *time, note, invoice])
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: str) -> str:
    """A spreadsheet that splits at semicolons would find a cell's start after each one too."""
    return ";".join(
        "'" * unicodedata.normalize("NFKC", part).lstrip(' "').startswith(_FORMULA) + part
        for part in cell.split(";")
    )


def _table(rows: list[dict[str, Any]]) -> str:
    from prompt_toolkit.utils import get_cwidth

    lines = [["Date", "Client", "Project", "Time", "Invoice", "Note"]]
    for row in rows:
        client, project, note, invoice = _texts(row)
        lines.append([row["day"], client, project, _clock(row["minutes"]), invoice, note])
    lines.append(["Total", "", "", _clock(sum(row["minutes"] for row in rows)), "", ""])
    widths = [max(map(get_cwidth, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        line[3] = line[3].rjust(widths[3])
    return "\n".join(
        "  ".join(
            cell + " " * (width - get_cwidth(cell))
            for cell, width in zip(line, widths, strict=True)
        ).rstrip()
        for line in lines
    )


def _texts(row: dict[str, Any]) -> list[str]:
    invoice = row["invoice"] or "billed" * row["billed"]
    return [
        " ".join(text.split()) for text in (row["client"], row["project"], row["note"], invoice)
    ]


def _clock(minutes: int) -> str:
    return f"{'-' * (minutes < 0)}{abs(minutes) // 60}:{abs(minutes) % 60:02}"
