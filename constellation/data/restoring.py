"""Puts a backup or an export in the place of a home's database.

All that can fail is done to a copy first, and what is replaced is kept.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

from sqlalchemy import delete, update

from constellation import migrations
from constellation.config import ConfigError
from constellation.data import backups, contents, exports, portable_settings, sniffing
from constellation.data.owning import alone_in
from constellation.home import PRIVATE_FILE, PRIVATE_FOLDER, Home
from memory import backup, journal, outbox
from memory.deliveries import ChannelState
from memory.errors import PatternError, StorageError
from memory.inbox import Received
from tools import floor, signals
from tools.attention import state
from tools.context import Context
from tools.registry import load_features
from tools.reply import quote
from tools.when import Frame, stamp

# What fell due this lately still rings, unless it is known to have: moving to a new machine
# takes about this long.
STILL_RINGS = timedelta(hours=1)


@dataclass(frozen=True)
class Staged:
    """A copy that is sound, and in today's format."""

    database: Path
    made_at: datetime
    export: exports.Export | None


@dataclass
class Restored:
    # Where the database that was there before is now.
    replaced: Path | None
    # The reminders that fell due after the copy was made, and won't ring.
    gone_by: list[str]
    notes: list[str] = field(default_factory=list)


def newest_sound(home: Home) -> tuple[Path, dict[Path, str]]:
    """The backup to restore if none is named, and why each newer one isn't.

    A daemon that finds its database gone backs up the empty one that it makes.
    """
    passed: dict[Path, str] = {}
    for each in backups.listed(home):
        if each.kind == backups.REPLACED:
            continue
        if not (backup.is_sound(each.path) and contents.format_of(each.path)):
            passed[each.path] = "damaged"
        elif contents.is_empty(each.path):
            passed[each.path] = "empty"
        else:
            return each.path, passed
    if empty := [path for path, why in passed.items() if why == "empty"]:
        return empty[0], {path: why for path, why in passed.items() if path not in empty}
    raise PatternError(f"There is no sound backup in {home.backups}. Name a backup or an export.")


@contextmanager
def staged(home: Home, source: Path) -> Iterator[Staged]:
    kind = sniffing.kind_of(source)
    if kind == "other":
        raise exports.unusable(source, "it is neither a backup nor an export of Pattern's")
    home.create()
    home.scratch.mkdir(mode=PRIVATE_FOLDER, exist_ok=True)
    with TemporaryDirectory(dir=home.scratch) as folder:
        database = Path(folder) / home.database.name
        if kind == "export":
            export = exports.read(source)
            exports.build(export, source, database)
            yield Staged(database, export.exported_at, export)
        else:
            _copy_backup(source, database)
            yield Staged(database, backups.described(source).at, None)


def _copy_backup(source: Path, database: Path) -> None:
    # As files, since the source may be on a disk that can't be written. A database that was
    # copied from a running home has its latest changes in its log.
    database.touch(mode=PRIVATE_FILE)
    shutil.copyfile(source, database)
    if (log := backup.side_files(source)[0]).exists():
        shutil.copyfile(log, backup.side_files(database)[0])
    if not backup.is_sound(database):
        raise exports.unusable(source, "it is damaged; `pattern backup --list` shows the others")
    if (its_format := contents.format_of(database)) is None:
        raise exports.unusable(source, "it isn't a database of Pattern's")
    if its_format not in migrations.formats():
        raise exports.newer(source, its_format)
    if its_format != migrations.formats()[-1]:
        migrations.migrate(database)


def reminders_lost(home: Home, copy: Staged, now: datetime) -> list[str]:
    """Those that are still to ring here, and that the copy lacks or has at another time."""
    query = (
        "SELECT r.text, coalesce(nullif(r.rule, 'null'), o.at), o.at, r.zone"
        " FROM occurrences o JOIN reminders r ON r.id = o.reminder_id"
        " WHERE o.ring_at IS NOT NULL ORDER BY o.at"
    )
    kept = {row[:2] for row in contents.rows(copy.database, query)}
    lost: dict[tuple[str, str], str] = {}
    for text, when, at, zone in contents.rows(home.database, query):
        if (text, when) not in kept:
            due = stamp(datetime.fromisoformat(at).replace(tzinfo=UTC), Frame(now, ZoneInfo(zone)))
            lost.setdefault((text, when), f"{quote(text)}, {due}{' (a repeat)' * (when != at)}")
    return list(lost.values())


def put_in_place(home: Home, copy: Staged, now: datetime) -> Restored:
    """Stops the daemon, and leaves it stopped."""
    load_features()
    with alone_in(home):
        with contents.opened(copy.database, now) as ctx:
            gone_by = _bring_up_to_now(ctx, home.database)
            if not contents.is_empty(home.database):
                _stop_undo_here(ctx)
        restored = Restored(_keep(home, now), gone_by)
        backup.put_back(copy.database, home.database)
        if copy.export:
            restored.notes = _unpack(home, copy.export)
    return restored


def _bring_up_to_now(ctx: Context, replaced: Path) -> list[str]:
    """Nothing that was under way when the copy was made may happen a second time."""
    last_sent = _instant(replaced, "SELECT max(sent_at) FROM outbox WHERE kind = 'reminder'")
    until = min(max(filter(None, (ctx.now - STILL_RINGS, last_sent))), ctx.now)
    # The quiet day after a crisis holds, whichever copy is in use.
    rests = (_instant(replaced, "SELECT resting_until FROM person"), ctx.person.resting_until)
    ctx.person.resting_until = max(filter(None, rests), default=None)

    signals.restored.send(ctx, until)
    gone_by = [line.text for line in ctx.reply.lines]
    for letter in reversed(outbox.waiting(ctx.session)):
        letter.drop()
        if letter.kind == "reminder" and not any(letter.summary in line for line in gone_by):
            gone_by.append(f"{letter.summary}, from {stamp(letter.due_at, ctx.frame)}")
    ctx.session.execute(update(outbox.Letter).values(chase_at=None))
    ctx.session.execute(delete(Received).filter_by(reply_id=None))
    # With no bookmark, a channel takes all before Pattern's own last message there as handled.
    ctx.session.execute(update(ChannelState).values(bookmark=None, trouble=None, warning_id=None))
    floor.save(ctx.session, floor.Floor(told=ctx.floor.told))

    # The person is here now, so repeats mustn't pause as they do in a long silence.
    here = state.presence(ctx)
    here.heard_at, here.paused_at = here.heard_at and ctx.now, None
    state.note_back_up(ctx)
    return gone_by


def _stop_undo_here(ctx: Context) -> None:
    """An "undo" now would be meant for the restore, and would take back something else."""
    turn = ctx.save(journal.Turn(at=ctx.now, barrier=True))
    deed = "the restore"
    ctx.save(journal.Receipt(turn_id=turn.id, op="restore", writes=False, result={}, summary=deed))


def _instant(database: Path, query: str) -> datetime | None:
    with suppress(TypeError, ValueError):
        return datetime.fromisoformat(contents.value(database, query)).replace(tzinfo=UTC)
    return None


def _keep(home: Home, now: datetime) -> Path | None:
    if not home.database.exists() or not home.database.stat().st_size:
        return None
    with suppress(StorageError):
        return backups.make(home, backups.new_path(home.backups, backups.REPLACED, now))
    # Byte for byte, for whatever a repair can still get out of it.
    kept = backups.new_path(home.backups, backups.REPLACED, now, ".damaged")
    ours, theirs = ([path, *backup.side_files(path)] for path in (home.database, kept))
    try:
        for source, target in zip(ours, theirs, strict=True):
            if source.exists():
                shutil.copyfile(source, target)
    except OSError:
        backup.remove(kept)
        raise
    return kept


def _unpack(home: Home, export: exports.Export) -> list[str]:
    """Bring in what lies outside the database, and say what couldn't come."""
    for name, text in export.drafts.items():
        home.drafts.mkdir(mode=PRIVATE_FOLDER, exist_ok=True)
        if not (draft := home.drafts / Path(name).name).exists():
            draft.write_text(text, encoding="utf-8", errors="replace")
    notes = []
    try:
        portable_settings.adopt(home, export.settings)
    except ConfigError as fault:
        notes.append(f"Its settings weren't taken. {fault}")
    if export.left_out:
        notes.append(f"These are never exported, so set them again: {', '.join(export.left_out)}.")
    return notes
