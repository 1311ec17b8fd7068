"""One SQLite file, used through one connection on one thread."""

import asyncio
import json
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Engine, StaticPool, create_engine, event
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from memory import journal
from memory.driver import add_search, damaged, explain, require_recent, sqlite
from memory.errors import StorageError

T = TypeVar("T")

_PRAGMAS = (
    "journal_mode = WAL",
    # A confirmed reminder must survive a power cut. Only macOS needs, and heeds, fullfsync.
    "synchronous = FULL",
    "fullfsync = ON",
    "foreign_keys = ON",
    # What is removed, such as the words of a crisis message, must leave the file too.
    "secure_delete = ON",
    "temp_store = MEMORY",
    # In KiB, and taken only as needed. It holds what a search scans in 100,000 entries.
    "cache_size = -16000",
)

# The check reads every page. Past this size it would slow each start, so damage is
# reported when it is met instead.
CHECK_AT_START_BYTES = 32 * 2**20


def connect(path: Path) -> Engine:
    """An engine whose transactions really roll back, schema changes and savepoints included."""
    require_recent()
    _ensure_writable(path)
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        module=sqlite,
        poolclass=StaticPool,
        hide_parameters=True,
        json_serializer=partial(json.dumps, ensure_ascii=False),
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: Any) -> None:
        connection.isolation_level = None
        add_search(connection)
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    return engine


def check(connection: Connection, path: Path) -> None:
    """Refuse a damaged file before anything is written to it."""
    if path.stat().st_size > CHECK_AT_START_BYTES:
        return
    if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
        raise damaged(path)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn faults of the disk or the file into a `StorageError`."""
    try:
        yield
    except (DBAPIError, sqlite.Error) as error:
        # A failed rollback after a full disk hides the first error behind its own.
        cause: BaseException | None = error
        while cause is not None:
            if isinstance(cause, sqlite.Error) and (fault := explain(cause, path)):
                raise fault from error
            cause = cause.__cause__ or cause.__context__
        raise


def _ensure_writable(path: Path) -> None:
    """Create the file as private. SQLite gives its side files the same permissions."""
    try:
        if not path.exists():
            path.touch(mode=0o600)
    except OSError as error:
        raise StorageError(f"I can't create {path}: {error.strerror}.") from error
    if not os.access(path, os.W_OK) or not path.stat().st_mode & 0o200:
        raise StorageError(f"The database {path} is read-only: make it writable, then try again.")


class Database:
    """An open, fully migrated database."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._engine = connect(path)
        event.listen(self._engine, "connect", lambda connection, _: journal.install(connection))
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="database")
        self._log_needs_emptying = False

    async def run(self, work: Callable[[Session], T], *, commit: bool = True) -> T:
        """Run `work` in one transaction. With `commit=False` it is only a rehearsal."""

        def transact() -> T:
            with Session(self._engine, expire_on_commit=False) as session:
                result = work(session)
                if commit:
                    session.commit()
            if self._log_needs_emptying:
                # The commit stands, whatever comes of this.
                with suppress(DBAPIError, sqlite.Error):
                    self._empty_log()
            return result

        return await self._on_thread(transact)

    async def scrub(self, *, compact: bool = False) -> None:
        """Empty the write-ahead log, which still holds the bytes of whatever was removed.

        `compact` rewrites the file first. A row that once moved between pages may have left a
        copy in the unused part of one, and `secure_delete` clears only what is being freed.
        """

        def truncate() -> None:
            try:
                if compact:
                    with self._engine.connect() as connection:
                        connection.connection.cursor().execute("VACUUM")
            finally:
                self._empty_log()

        await self._on_thread(truncate)

    def _empty_log(self) -> None:
        """A reader, such as a backup, prevents it. It is then tried after each transaction."""
        self._log_needs_emptying = True
        with self._engine.connect() as connection:
            cursor = connection.connection.cursor()
            [(patience,)] = cursor.execute("PRAGMA busy_timeout").fetchall()
            # Waiting for the reader would hold up a reply, which may be to a crisis.
            cursor.execute("PRAGMA busy_timeout = 0")
            try:
                [(is_busy, _, _)] = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            finally:
                cursor.execute(f"PRAGMA busy_timeout = {patience}")
        self._log_needs_emptying = bool(is_busy)

    async def close(self) -> None:
        await self._on_thread(self._engine.dispose)
        self._thread.shutdown()

    async def _on_thread(self, work: Callable[[], T]) -> T:
        with explained(self.path):
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
