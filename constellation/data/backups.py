"""The home's folder of backups: adding a verified one, and letting old daily ones go."""

import re
import shutil
import threading
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from constellation.home import Home
from memory import backup
from memory.errors import PatternError, StorageError

DAILY, MANUAL, REPLACED = "daily", "manual", "before-restore"
EVERY = timedelta(days=1)
# With a daemon running, a newest backup that is older than this means that they are failing.
LATE = 2 * EVERY
# A week to notice a mistake, and a month for a slow one. What was erased then ages out.
DAYS_KEPT, WEEKS_KEPT = 7, 4

# New settings stop the job but not its thread, and the new runtime starts another.
_MAKING_DAILY = threading.Lock()
_NAME = re.compile(r"(.+)-(\d{8}T\d{6})(?:-\d+)?")


@dataclass(frozen=True)
class Backup:
    path: Path
    # Why it was made, such as "daily" or "before-upgrade-0008".
    kind: str
    at: datetime


def listed(home: Home) -> list[Backup]:
    """The newest first."""
    found = map(described, home.backups.glob("*.db"))
    return sorted(found, key=lambda each: (each.at, each.path.stem), reverse=True)


def described(path: Path) -> Backup:
    """By its name, which lasts when the file is copied."""
    if name := _NAME.fullmatch(path.stem):
        with suppress(ValueError):
            return Backup(path, name[1], datetime.fromisoformat(name[2]).replace(tzinfo=UTC))
    return Backup(path, "other", datetime.fromtimestamp(path.stat().st_mtime, UTC))


def last_good(home: Home) -> Backup | None:
    """The newest of those that are verified as they are made."""
    return next((each for each in listed(home) if each.kind in (DAILY, MANUAL)), None)


def new_path(folder: Path, kind: str, now: datetime, suffix: str = ".db") -> Path:
    stem, number = f"{kind}-{now.astimezone(UTC):%Y%m%dT%H%M%S}", 1
    path = folder / f"{stem}{suffix}"
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path


def make(home: Home, copy: Path) -> Path:
    """The file appears only once it has been read back whole."""
    require_database(home)
    copy.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A backup that took the last of the disk would stop reminders from being saved.
    if shutil.disk_usage(copy.parent).free < 2 * home.database.stat().st_size:
        raise StorageError(f"The disk that holds {copy.parent} has too little room for a backup.")
    backup.take(home.database, copy, verify=True)
    return copy


def require_database(home: Home) -> None:
    if not home.database.exists() or not home.database.stat().st_size:
        raise PatternError(f"Pattern holds nothing in {home.data_folder} yet.")


def dailies(home: Home, now: datetime) -> list[Backup]:
    """One from the future, made while the clock was wrong, must not stand in for today's."""
    return [each for each in listed(home) if each.kind == DAILY and each.at <= now]


def make_daily(home: Home, now: datetime) -> None:
    with _MAKING_DAILY:
        for cut_off in home.backups.glob(f"{DAILY}-*.partial*"):
            cut_off.unlink()
        make(home, new_path(home.backups, DAILY, now))
        older = dailies(home, now)[DAYS_KEPT:]
        first_of_week = {each.at.isocalendar()[:2]: each for each in older}
        for spare in set(older) - set(list(first_of_week.values())[:WEEKS_KEPT]):
            backup.remove(spare.path)
