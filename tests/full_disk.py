"""A full disk for a runtime in this process: reading works, and a commit with changes fails."""

from contextlib import contextmanager

from sqlalchemy import event
from sqlalchemy.orm import Session

from memory.errors import StorageError

FULL = "The disk is full."


@contextmanager
def full_disk(after_commits=0):
    room = after_commits

    def changes(connection):
        return connection.connection.dbapi_connection.total_changes

    def begin(session, _transaction, connection):
        session.info.setdefault("changes", changes(connection))

    def commit(session):
        nonlocal room
        session.flush()
        now = changes(session.connection())
        if not session.in_nested_transaction() and now != session.info["changes"]:
            room -= 1
            if room < 0:
                raise StorageError(FULL)

    event.listen(Session, "after_begin", begin)
    event.listen(Session, "before_commit", commit)
    try:
        yield
    finally:
        event.remove(Session, "after_begin", begin)
        event.remove(Session, "before_commit", commit)
