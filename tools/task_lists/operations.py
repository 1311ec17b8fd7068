"""Adds the tasks of a file that `pattern import` has read, all in one transaction."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import insert, select

from memory.archive.indexed import checksum
from memory.archive.store import NOTE, Entry
from memory.columns import Row
from tools.builtin.operations.keeping import put_note_back
from tools.calls import Ref
from tools.context import Context
from tools.operation import Refusal, operation
from tools.reminders import schedule
from tools.reminders.tables import Occurrence, Reminder
from tools.reply import brief, count, series
from tools.task_lists.preparing import sameness
from tools.task_lists.tables import ImportedTask
from tools.task_lists.values import Item
from tools.tasks.tables import Task
from tools.undo.reversals import on_undo
from tools.when import Recurrence, day_name, stamp

# Enough to see that the right column and the right dates were read.
PREVIEWED = 10


@dataclass(frozen=True)
class Habits:
    zone: str
    day_starts: str
    day_first: bool


@operation("task.import_habits", intent="task.add")
def habits(ctx: Context) -> Habits:
    """What a file's dates are read by."""
    frame = ctx.frame
    return Habits(frame.zone.key, frame.day_starts.isoformat(), frame.day_first)


@dataclass(frozen=True)
class Imported:
    added: int
    # On the list or the shelf already, or imported before.
    known: int
    reminders: int
    notes: int


@operation("task.import_preview", intent="task.add")
def preview(ctx: Context, batch: str) -> Imported:
    """What `task.import` would do."""
    new, result = _new(ctx, batch)
    ctx.say(f"This adds {_what(result)}:" if new else "There is nothing new to add.")
    for item, ring in new[:PREVIEWED]:
        due = f", due {day_name(item.due_on, ctx.frame)}" if item.due_on else ""
        kind = "a repeating reminder from" if item.rule else "a reminder"
        rings = f", with {kind} {stamp(ring, ctx.frame)}" if ring else ""
        ctx.say(f"  {brief(item.title)}{due}{rings}")
    if len(new) > PREVIEWED:
        ctx.say(f"  and {len(new) - PREVIEWED:,} more")
    return result


@operation("task.import", writes=True, intent="task.add")
def add_all(ctx: Context, batch: str) -> Imported:
    """`batch` is the path of a JSON list of `Item`, which may be too long for a request."""
    new, result = _new(ctx, batch)
    if new:
        _insert(ctx, new)
    for item in (item for item, _ in new if item.note):
        text = f"{item.title}: {item.note}"
        note = ctx.archive.put(Entry(NOTE, text, ctx.now, ctx.actor))
        on_undo(ctx, put_note_back, note_id=note.id, left=checksum(text), before=None)
    ctx.say(f"Imported {_what(result)}.")
    ctx.did(f"importing {count(result.added, 'task')}")
    return result


def _insert(ctx: Context, new: list[tuple[Item, datetime | None]]) -> None:
    """A statement for each table, since reminders wait until this is over."""

    def ids_of(table: type[Row], rows: list[dict[str, Any]]) -> list[int]:
        if rows:
            ctx.session.connection().execute(insert(table), rows)
        newest = select(table.id).order_by(table.id.desc()).limit(len(rows))
        return sorted(ctx.session.scalars(newest))

    made: dict[str, Any] = {"created_at": ctx.now}
    ids = ids_of(Task, [made | {"title": item.title, "due_on": item.due_on} for item, _ in new])
    added = [(id_, item, ring) for id_, (item, ring) in zip(ids, new, strict=True)]
    ids_of(ImportedTask, [{"task_id": i, "fingerprint": item.fingerprint} for i, item, _ in added])
    reminders = [made | _reminder(ctx, id_, item) for id_, item, ring in added if ring]
    rings = zip(ids_of(Reminder, reminders), (ring for _, ring in new if ring), strict=True)
    ids_of(Occurrence, [{"reminder_id": i, "slot": at, "at": at, "ring_at": at} for i, at in rings])


def _reminder(ctx: Context, task_id: int, item: Item) -> dict[str, Any]:
    repeat = _repeat(ctx, item)
    return {
        "text": item.title,
        "zone": ctx.person.zone,
        "rule": repeat.model_dump(mode="json") if repeat else None,
        # Ticking off a repeating task must not end its repeat.
        "about": None if repeat else str(Ref("task", task_id)),
    }


def _new(ctx: Context, batch: str) -> tuple[list[tuple[Item, datetime | None]], Imported]:
    """The items that aren't here yet, each with its first ring."""
    try:
        items = TypeAdapter(list[Item]).validate_json(Path(batch).read_bytes())
    except (OSError, ValidationError):
        raise Refusal("I can't read those tasks, so nothing is imported.") from None
    imported = set(ctx.session.scalars(select(ImportedTask.fingerprint)))
    typed = select(Task.title).where(
        Task.state.in_(("open", "shelved")), Task.id.not_in(select(ImportedTask.task_id))
    )
    twins = Counter(map(sameness, ctx.session.scalars(typed)))
    new = []
    for item in items:
        twins[same := sameness(item.title)] -= 1
        if item.fingerprint not in imported and twins[same] < 0:
            new.append((item, _first_ring(ctx, item)))
    rings, notes = sum(bool(ring) for _, ring in new), sum(bool(item.note) for item, _ in new)
    return new, Imported(len(new), len(items) - len(new), rings, notes)


def _repeat(ctx: Context, item: Item) -> Recurrence | None:
    if item.rule is None:
        return None
    repeat = Recurrence.model_validate(item.rule)
    return repeat if repeat.times else repeat.at_times(schedule.default_hour(ctx))


def _first_ring(ctx: Context, item: Item) -> datetime | None:
    """A time that has gone by rings for nobody."""
    if repeat := _repeat(ctx, item):
        return repeat.after(ctx.now, ctx.frame.zone)
    return item.rings_at if item.rings_at and item.rings_at > ctx.now else None


def _what(result: Imported) -> str:
    extras = [
        count(n, noun) for n, noun in ((result.reminders, "reminder"), (result.notes, "note")) if n
    ]
    return count(result.added, "task") + (f", with {series(extras)}" if extras else "")
