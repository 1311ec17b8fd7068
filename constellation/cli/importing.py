"""`pattern import`, which tells an export from a list of tasks by itself."""

import os
import sys
from datetime import UTC, datetime, time
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

import click

from constellation import one_shot
from constellation.channels.terminal.text import print_note
from constellation.cli.asking import agree, show, yes_option
from constellation.cli.notes import NOT_RUNNING
from constellation.home import PRIVATE_FOLDER, PRIVATE_UMASK, Home
from memory.errors import PatternError

if TYPE_CHECKING:
    from tools.task_lists.preparing import Preparation
    from tools.task_lists.values import Written

# A column of dates that can't be read makes every line bad, and a few show that as well.
MOST_FAULTS = 20


@click.command("import")
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@click.option("--preview", is_flag=True, help="Only show what would be imported.")
@click.option(
    "--dates",
    type=click.Choice(["day-first", "month-first"]),
    help="How to read 01/02, where the file doesn't show.",
)
@click.option("--lenient", is_flag=True, help="Keep a date that can't be read in the title.")
@yes_option
def import_(file: Path, preview: bool, dates: str | None, lenient: bool, yes: bool) -> None:
    """Import tasks, or an export of Pattern's.

    FILE is a Markdown checklist, a todo.txt, a CSV file or Todoist's backup. It shows what it
    would add, and asks. Running it again adds only what is new.
    """
    from constellation.data import sniffing

    if not file.is_file():
        raise PatternError(f"{file} isn't a file. `pattern memory import` takes a folder of notes.")
    os.umask(PRIVATE_UMASK)
    home, kind = Home.find(), sniffing.kind_of(file)
    if kind == "backup":
        raise PatternError(f"{file} is a database. If it is a backup, use `pattern restore`.")
    if kind == "export":
        return _import_export(home, file, preview)
    from tools.reply import quote
    from tools.task_lists import files

    written = files.read(file)
    tasks = [task for task in written if task.is_open or task.fault]
    ready = _prepared(home, tasks, dates, lenient)
    left_out = {"Finished": sum(task.is_done for task in written), "Listed twice": ready.doubles}
    if remarks := [task.title for task in written if task.is_remark]:
        left_out[f"Not marked as a task, like {quote(remarks[0])}"] = len(remarks)
    return _add(home, ready, left_out, preview, yes)


def _import_export(home: Home, file: Path, preview: bool) -> None:
    from constellation.cli.safekeeping import bring_in
    from constellation.data import contents, restoring

    with restoring.staged(home, file) as copy:
        show(f"{file} is an export of {contents.describe(copy.database)}.")
        if not contents.is_empty(home.database):
            raise PatternError(
                f"This home is in use ({contents.describe(home.database)}), so nothing is "
                f"imported. `pattern restore {file}` replaces it, and keeps what it replaces."
            )
        if not preview:
            bring_in(home, copy)
            print_note("If Pattern still runs where this came from, stop it, or both will ring.")


def _prepared(
    home: Home, tasks: "list[Written]", dates: str | None, lenient: bool
) -> "Preparation":
    from tools.task_lists.preparing import Preparation
    from tools.when import Frame

    habits = one_shot.call(home, "task.import_habits", seen=False).reply.actions[0].result
    zone, day_starts = ZoneInfo(habits["zone"]), time.fromisoformat(habits["day_starts"])
    frame = Frame(datetime.now(UTC), zone, day_starts, habits["day_first"])
    day_first = dates == "day-first" if dates else None
    ready = Preparation(tasks, frame, day_first=day_first, is_lenient=lenient)
    with click.progressbar(
        tasks,
        label="Reading",
        show_pos=True,
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
        update_min_steps=len(tasks) // 100 + 1,
    ) as bar:
        for task in bar:
            ready.take(task)
    for fault in ready.faults[:MOST_FAULTS]:
        print_note(fault)
    if (more := len(ready.faults) - MOST_FAULTS) > 0:
        print_note(f"There are {more:,} more such lines.")
    if ready.faults:
        other_way = ", or add --lenient to keep such dates as words" * ready.has_bad_dates
        raise PatternError(f"Nothing is imported. Mend the file and run this again{other_way}.")
    return ready


def _add(
    home: Home, ready: "Preparation", left_out: dict[str, int], preview: bool, yes: bool
) -> None:
    from pydantic import TypeAdapter

    from tools.task_lists.values import Item

    home.scratch.mkdir(mode=PRIVATE_FOLDER, exist_ok=True)
    with NamedTemporaryFile(dir=home.scratch) as batch:
        batch.write(TypeAdapter(list[Item]).dump_json(ready.items))
        batch.flush()
        args = {"batch": batch.name}
        reply = one_shot.call(home, "task.import_preview", args, seen=False).reply
        result = reply.actions[0].result
        show(reply.text)
        for reason, number in {"Already here": result["known"], **left_out}.items():
            if number:
                show(f"{reason}, so left out: {number:,}.")
        if result["added"] and (guess := ready.dates.guess):
            show(f"I read {guess[0]} as {guess[1].day} {guess[1]:%B}; --dates changes that.")
        if preview or not result["added"]:
            return
        agree("Import them?", yes, "Nothing is imported.", "import them")
        outcome = one_shot.call(home, "task.import", args)
    show(f"{outcome.reply.text} `pattern say undo` takes that back.")
    if result["reminders"] and not outcome.has_daemon:
        print_note(NOT_RUNNING)
