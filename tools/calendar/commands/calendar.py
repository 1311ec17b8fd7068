"""`pattern calendar`."""

import os
import re
from pathlib import Path
from typing import BinaryIO

import click

from memory.errors import PatternError
from tools.commands import Desk, json_option

_SECTION = "calendars"


@click.group()
def calendar() -> None:
    """Read calendars, add events, and export reminders to a phone."""


@calendar.command("list")
@click.option("--refresh", is_flag=True, help="Read every calendar again first.")
@json_option
@click.pass_obj
def list_all(desk: Desk, refresh: bool, as_json: bool) -> None:
    """List the calendars, and how fresh each copy is."""
    desk.show("calendar.refresh" if refresh else "calendar.list", as_json=as_json)


@calendar.command()
@click.argument("name")
@click.argument("source", required=False)
@click.pass_obj
def add(desk: Desk, name: str, source: str | None) -> None:
    """Follow a calendar under a NAME.

    SOURCE is an ICS address or file. Leave it out to be asked, which keeps a secret address out
    of the shell's history.
    """
    import asyncio
    from datetime import UTC, datetime

    from tools.calendar import fetching, parsing
    from tools.calendar.settings import source_of
    from tools.reply import count
    from tools.sections import key_of

    async def read(where: str) -> parsing.Contents:
        text = parsing.text_of(await fetching.fetch(where))
        return await parsing.contents_of(text, datetime.now(UTC).date(), "UTC")

    if not re.fullmatch(r"\w[\w -]{0,39}", name):
        raise click.UsageError("NAME is a word or two, as in `pattern calendar add work ADDRESS`.")
    try:
        where = source_of(source or click.prompt("Address or file", err=True), Path())
    except ValueError as error:
        raise click.UsageError(f"That {error}.") from None
    try:
        contents = asyncio.run(read(where))
    except fetching.Unreadable as fault:
        raise PatternError(f"I can't read that calendar, so it isn't added: {fault}.") from None
    desk.configure(_SECTION, key_of(name), where)
    found = count(len(contents.entries), "event")
    click.echo(f"Following {key_of(name)}: {found} in the months around today.")
    if contents.unread:
        desk.note(
            f"It has {count(contents.unread, 'event')} whose time, zone or repeat I can't read."
        )


@calendar.command()
@click.argument("name")
@click.pass_obj
def remove(desk: Desk, name: str) -> None:
    """Stop following a calendar, and drop its copy."""
    from tools.sections import key_of

    if not desk.configure(_SECTION, key_of(name), None):
        raise PatternError("No calendar has that name; `pattern calendar list` shows them.")
    click.echo(f"No longer following {key_of(name)}.")


@calendar.command()
@click.argument("when", nargs=-1)
@json_option
@click.pass_obj
def show(desk: Desk, when: tuple[str, ...], as_json: bool) -> None:
    """Show the coming week, or a day such as "friday"."""
    desk.show("agenda", {"when": " ".join(when) or "this week"}, as_json=as_json)


@calendar.command()
@click.argument("words", nargs=-1, required=True)
@click.pass_obj
def event(desk: Desk, words: tuple[str, ...]) -> None:
    """Add an event, such as "dinner with Jo on friday 7-9pm"."""
    desk.show("event.add", {"text": " ".join(words)})


@calendar.command()
@click.argument("who", nargs=-1)
@json_option
@click.pass_obj
def prep(desk: Desk, who: tuple[str, ...], as_json: bool) -> None:
    """Show what was said and is open, for the next meeting or with WHO."""
    desk.show("meeting.prep", {"who": " ".join(who)}, as_json=as_json)


@calendar.command()
@click.argument("file", type=click.File("wb"), default="-")
@click.pass_obj
def export(desk: Desk, file: BinaryIO) -> None:
    """Write the reminders as ICS with alarms, to FILE or standard output."""
    from tools.calendar.writing import as_ics
    from tools.reply import count

    result = desk.call("calendar.export").result
    if not result["alarms"]:
        raise PatternError("No reminders are set, so there is nothing to export.")
    # The file is opened at the first write, and is as private as the home.
    os.umask(0o077)
    file.write(as_ics(result["alarms"]))
    desk.note(f"Exported {count(result['reminders'], 'reminder')}. Export again after a change.")
    if partial := result["written_out"]:
        desk.note(f"{count(partial, 'repeat')} with no fixed hours will run out within two weeks.")
