"""Erases a whole home, and names the copies that lie outside it."""

import shutil
from contextlib import suppress
from datetime import UTC, datetime

from sqlalchemy.exc import SQLAlchemyError

from constellation.data import contents
from constellation.data.owning import alone_in
from constellation.home import Home
from memory import backup
from memory.errors import StorageError
from tools.erasing import copies


def outside_copies(home: Home) -> list[str]:
    """Asked before erasing, since only the database knows where its words were sent."""
    made = "exports, and backups that you keep elsewhere"
    if home.database.exists():
        with (
            suppress(StorageError, SQLAlchemyError, ValueError),
            contents.opened(home.database, datetime.now(UTC)) as ctx,
        ):
            return [made, *copies.beyond_reach(ctx)]
    return [made, "whatever was sent to Discord or a model provider, if you used either"]


def wipe(home: Home, *, with_backups: bool) -> None:
    """Only Pattern's own files go, since the folder may be shared."""
    with alone_in(home):
        backup.remove(home.database)
        cut_off = home.database.with_suffix(".partial")
        for path in (cut_off, *home.traces, *(home.backups.glob("*") if with_backups else ())):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
