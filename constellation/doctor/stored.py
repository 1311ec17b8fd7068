"""Checks of the home's own files. They only read, so they are safe beside a running daemon."""

import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from constellation import migrations
from constellation.config import Settings
from constellation.data import backups
from constellation.doctor.finding import Finding, edit_config, on_file
from constellation.home import Home
from constellation.surroundings import Surroundings
from memory.driver import add_search, explain, sqlite
from tools.reply import count

# Room for the write-ahead log and a day's messages, many times over.
LOW_ROOM_BYTES = 100 * 2**20
# Longer than a turn with a model, and than several of the outbox's retries.
STUCK_AFTER = timedelta(minutes=5)


def rows(home: Home, query: str) -> list[Any]:
    """Empty if the database is missing, damaged or too old for it, which is told elsewhere."""
    try:
        return _read(home, query)
    except sqlite.Error:
        return []


def permissions(home: Home) -> Iterator[Finding]:
    private = [home.database, home.keys_file, home.log_file, home.last_good_config]
    found = {path: path.stat() for path in (*private, *home.backups.glob("*")) if path.exists()}
    needed = [path for path in (home.data_folder, home.backups, home.database) if path.exists()]
    if foreign := [path for path, it in found.items() if it.st_uid != os.getuid()]:
        mend = on_file('sudo chown -R "$USER"', *dict.fromkeys(path.parent for path in foreign))
        yield Finding("permissions", "broken", f"{foreign[0]} belongs to another user.", mend)
    elif locked := [path for path in needed if not path.stat().st_mode & stat.S_IWUSR]:
        mend = on_file("chmod u+w", *locked)
        yield Finding("permissions", "broken", f"{locked[0]} is read-only.", mend)
    elif open_ := [path for path, it in found.items() if it.st_mode & 0o077]:
        mend = on_file("chmod go=", *open_)
        yield Finding("permissions", "warning", f"Other users may read {open_[0]}.", mend)
    else:
        yield Finding("permissions", "ok", "Only you can read what Pattern keeps.")


def database(home: Home) -> Iterator[Finding]:
    if not home.database.exists():
        if last := backups.last_good(home):
            words = f"There is none, though there is a backup, {last.path.name}."
            yield Finding("database", "warning", words, "pattern restore")
        else:
            yield Finding("database", "ok", "Nothing is kept yet.")
        return
    try:
        is_sound = _read(home, "PRAGMA integrity_check(1)") == [("ok",)]
    except sqlite.Error as error:
        fault = str(explain(error, home.database) or "")
        if "damaged" not in fault:
            words = fault or f"{home.database} can't be read."
            yield Finding("database", "broken", words, on_file("ls -ld", home.database))
            return
        is_sound = False
    formats = [row[0] for row in rows(home, "SELECT * FROM alembic_version")]
    if not is_sound:
        yield Finding("database", "broken", f"{home.database} is damaged.", "pattern restore")
    elif set(formats) - set(migrations.formats()):
        words = f"It has format {formats[0]}, from a newer Pattern."
        yield Finding("database", "broken", words, "pipx upgrade pattern-constellation")
    elif (free := shutil.disk_usage(home.data_folder).free) < LOW_ROOM_BYTES:
        words = f"Its disk has only {free >> 20} MB free."
        yield Finding("database", "warning", words, on_file("df -h", home.data_folder))
    else:
        megabytes = home.database.stat().st_size / 2**20
        yield Finding("database", "ok", f"Sound, and {megabytes:.1f} MB.")


def backup(home: Home, now: datetime) -> Iterator[Finding]:
    if not home.database.exists():
        return
    if (last := backups.last_good(home)) is None:
        yield Finding("backups", "warning", "There is none yet.", "pattern backup")
    elif now - last.at > backups.LATE:
        words = f"The newest is {count((now - last.at).days, 'day')} old."
        yield Finding("backups", "warning", words, "pattern backup")
    else:
        yield Finding("backups", "ok", f"The newest is {last.path.name}.")


def zone(home: Home, settings: Settings, now: datetime) -> Iterator[Finding]:
    found = Surroundings.detect(settings).zone
    name = next((row[0] for row in rows(home, "SELECT zone FROM person")), found or "UTC")
    words = f"{name}, where it is {now.astimezone(ZoneInfo(name)):%H:%M}."
    if "UTC" in name and not settings.zone:
        words += " That is a server's default, and may not be yours."
        yield Finding("zone", "warning", words, 'pattern say "I\'m in YOUR CITY"')
    else:
        yield Finding("zone", "ok", words)


def messages(home: Home, now: datetime) -> Iterator[Finding]:
    since = f"'{(now - STUCK_AFTER).astimezone(UTC):%Y-%m-%d %H:%M:%S}'"
    unread = rows(home, f"SELECT id FROM inbox WHERE reply_id IS NULL AND sent_at < {since}")
    unsent = rows(home, f"SELECT id FROM outbox WHERE send_at IS NOT NULL AND due_at < {since}")
    if unread:
        words = f"Not handled yet: {count(len(unread), 'message')} of yours."
        yield Finding("messages", "broken", words, "pattern stop && pattern")
    if unsent:
        words = f"Not delivered yet: {count(len(unsent), 'message')}, which a chat would show."
        yield Finding("messages", "warning", words, "pattern")
    if not (unread or unsent):
        yield Finding("messages", "ok", "None is stuck.")


def calendars(home: Home) -> Iterator[Finding]:
    for name, fault in rows(home, "SELECT name, fault FROM calendars"):
        if fault:
            words = f"{name} couldn't be read: {fault}"
            yield Finding("calendars", "warning", words, edit_config(home))
        else:
            yield Finding("calendars", "ok", f"{name} was read.")


def _read(home: Home, query: str) -> list[Any]:
    with closing(sqlite.connect(f"{home.database.as_uri()}?mode=ro", uri=True)) as connection:
        add_search(connection)
        return list(connection.execute(query))
