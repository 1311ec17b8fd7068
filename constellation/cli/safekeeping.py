"""`pattern backup`, `pattern restore` and `pattern export`."""

import json
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from constellation import lock
from constellation.channels.terminal.text import print_note
from constellation.cli.asking import agree, show, yes_option
from constellation.cli.notes import NOT_RUNNING
from constellation.home import Home
from constellation.ipc import launch
from memory.errors import PatternError
from tools.commands import json_option
from tools.saving import write_whole

if TYPE_CHECKING:
    from constellation.data.restoring import Staged

# A screenful. The rest are counted.
MOST_NAMED = 20


@click.command()
@click.argument("place", metavar="[FILE]", required=False, type=click.Path())
@click.option("--list", "lists", is_flag=True, help="List the backups instead.")
@json_option
def backup(place: str | None, lists: bool, as_json: bool) -> None:
    """Back everything up now, and check the copy.

    It goes to the home's backups, or to FILE, which may be a folder. A running Pattern also
    takes one each day.
    """
    from constellation.data import backups, contents

    home, now = Home.find(), datetime.now(UTC)
    if place and (lists or place == "list"):
        raise click.UsageError("`pattern backup --list` lists the backups, and takes no FILE.")
    if lists:
        return _list_backups(home, as_json)
    if place:
        path = _unused(place, backups.new_path(Path(place), "pattern", now).name)
    else:
        path = backups.new_path(home.backups, backups.MANUAL, now)
    backups.make(home, path)
    if as_json:
        return click.echo(json.dumps({"path": str(path.absolute())}))
    return show(f"Backed up to {path}, and checked. It holds {contents.describe(path)}.")


def _list_backups(home: Home, as_json: bool) -> None:
    from constellation.data import backups, contents

    found = backups.listed(home)
    if as_json:
        listed = [{"path": str(b.path), "kind": b.kind, "at": b.at.isoformat()} for b in found]
        return click.echo(json.dumps({"backups": listed}))
    for each in found:
        show(f"{each.path.name}  {_when(each.at)}: {contents.describe(each.path)}")
    return print_note(f"They are in {home.backups}." if found else "There are no backups yet.")


@click.command()
@click.argument("name", metavar="[FILE]", required=False, type=click.Path(path_type=Path))
@yes_option
def restore(name: Path | None, yes: bool) -> None:
    """Go back to the newest backup, or to FILE.

    FILE is a backup or an export. What it replaces is kept among the backups.
    """
    from constellation.data import contents, restoring

    home = Home.find()
    if name is None:
        source, passed = restoring.newest_sound(home)
        for path, why in passed.items():
            print_note(f"Passed over {path.name}, which is {why}.")
    elif not (source := name if name.exists() else home.backups / name).is_file():
        raise PatternError(f"There is no file {name}; `pattern backup --list` shows the backups.")
    with restoring.staged(home, source) as copy:
        show(f"{source.name}, from {_when(copy.made_at)}: {contents.describe(copy.database)}.")
        if not contents.is_empty(home.database):
            show(f"It replaces what is here now: {contents.describe(home.database)}.")
            _name_each(
                "It doesn't have these reminders, so set any that you still want again:",
                restoring.reminders_lost(home, copy, datetime.now(UTC)),
            )
            agree("Restore it?", yes, "Nothing is restored.", "restore it")
        bring_in(home, copy)


def bring_in(home: Home, copy: "Staged") -> None:
    """Make the copy the home's database, and leave Pattern running if it was."""
    from constellation.data import restoring
    from constellation.service import unit

    # A damaged database keeps a service from running, however much it is meant to.
    should_run = lock.daemon_exists(home) or unit.runs_this_copy(home)
    try:
        done = restoring.put_in_place(home, copy, datetime.now(UTC))
        show(
            f"Everything is as it was on {_when(copy.made_at)}. "
            "What you told Pattern after that isn't in it, and that includes doses."
        )
        if done.replaced:
            back = f"; `pattern restore {done.replaced.name}` goes back to it"
            show(
                f"What was here is kept in {home.backups}{back * (done.replaced.suffix == '.db')}."
            )
        _name_each(
            "These have had their time, and won't ring. Set any that still matter again:",
            done.gone_by,
        )
        for note in done.notes:
            print_note(note)
    finally:
        if should_run:
            _start_again(home)
    if not should_run:
        print_note(NOT_RUNNING)


def _name_each(heading: str, lines: list[str]) -> None:
    if lines:
        show("\n  ".join([heading, *lines[:MOST_NAMED]]))
    if len(lines) > MOST_NAMED:
        show(f"  and {len(lines) - MOST_NAMED:,} more")


def _start_again(home: Home) -> None:
    try:
        launch.connect_or_start(home).close()
    except PatternError as fault:
        print_note(f"{fault} {NOT_RUNNING}")


@click.command()
@click.argument("place", metavar="[FILE]", default=".", type=click.Path(allow_dash=True))
def export(place: str) -> None:
    """Write all that Pattern holds to one JSON file.

    FILE may be a folder, or - for standard output. Keys and tokens are left out.
    `pattern import` brings it into a new home.
    """
    from constellation.data import backups, contents, exports

    home, now = Home.find(), datetime.now(UTC)
    pieces = (piece.encode() for piece in exports.text_of(home, now))
    if place == "-":
        sys.stdout.buffer.writelines(pieces)
        return
    path = _unused(place, backups.new_path(Path(place), "pattern-export", now, ".json").name)
    write_whole(path, pieces)
    show(f"Exported to {path}. It holds {contents.describe(home.database)}.")
    print_note("Anyone with the file can read all of it, so keep it somewhere private.")


def _unused(typed: str, usual_name: str) -> Path:
    place = Path(typed)
    if place.is_dir():
        return place / usual_name
    if place.exists():
        raise PatternError(f"{place} is there already. Name a new file, or a folder.")
    # A missing folder may be a disk that isn't plugged in.
    if not (folder := place if typed.endswith("/") else place.parent).is_dir():
        raise PatternError(f"There is no folder {folder}.")
    return place


def _when(instant: datetime) -> str:
    local = instant.astimezone()
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}"
