"""Brings a database up to this release's schema, or leaves it exactly as it was.

The history is one line: `versions/0002_name.py` has the revision "0002", and follows "0001".
"""

from datetime import datetime
from pathlib import Path

import structlog
from sqlalchemy import Connection

from memory import backup, db
from memory.errors import StorageError

log = structlog.get_logger()

HISTORY = Path(__file__).parent


def formats(history: Path = HISTORY) -> list[str]:
    """Those that this release reads, the oldest first."""
    return sorted(path.name[:4] for path in history.glob("versions/[0-9]*.py"))


def upgrade(database: Path, backups: Path, now: datetime, history: Path = HISTORY) -> None:
    known = formats(history)
    current = _revision(database)
    if current == known[-1]:
        return None
    if current is None:
        return migrate(database, history)
    if current not in known:
        raise StorageError(
            f"The database {database} has format {current}, from a newer Pattern; this one reads "
            f"up to {known[-1]}, so upgrade Pattern to open it."
        )
    copy = backups / f"before-upgrade-{current}-{now:%Y%m%dT%H%M%S}.db"
    backup.take(database, copy)
    try:
        migrate(database, history)
    except Exception as error:
        log.exception("migration failed", revision=current)
        _restore(copy, database)
        raise StorageError(
            f"Upgrading the database from format {current} failed, so I put its backup ({copy}) "
            "back: nothing is lost, and the previous release of Pattern still opens it."
        ) from error
    return None


def _restore(copy: Path, database: Path) -> None:
    try:
        backup.put_back(copy, database)
    except OSError as error:
        raise StorageError(
            f"Upgrading the database failed, and so did putting its backup back "
            f"({error.strerror}): everything is safe in {copy}."
        ) from error


def _revision(database: Path) -> str | None:
    """The format of a sound file, or None for an empty one."""
    engine = db.connect(database)
    try:
        with db.explained(database), engine.connect() as connection:
            db.check(connection, database)
            tables = connection.exec_driver_sql("SELECT name FROM sqlite_master").scalars().all()
            if not tables:
                return None
            if "alembic_version" not in tables:
                raise StorageError(f"{database} isn't a Pattern database: move it aside.")
            return str(connection.exec_driver_sql("SELECT * FROM alembic_version").scalar())
    finally:
        engine.dispose()


def migrate(database: Path, history: Path = HISTORY, *, to: str = "head") -> None:
    """Run every step in one transaction, so that even a kill half-way changes nothing."""
    engine = db.connect(database)
    try:
        with db.explained(database), engine.connect() as connection:
            # Rebuilding a table drops it, which would otherwise cascade to its children.
            connection.connection.cursor().execute("PRAGMA foreign_keys = OFF")
            with connection.begin():
                _run_alembic(connection, history, to)
                if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                    raise ValueError("A migration left a row without its parent.")
    finally:
        engine.dispose()


def _run_alembic(connection: Connection, history: Path, to: str) -> None:
    # Imported here, since it takes longer than the rest of a start-up that needs no upgrade.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(history).replace("%", "%%"))
    command.upgrade(config, to)
