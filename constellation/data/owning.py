"""Takes a home from its daemon, for work that replaces or deletes the database."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from constellation import lock
from constellation.home import PRIVATE_UMASK, Home
from constellation.ipc import launch


@contextmanager
def alone_in(home: Home) -> Iterator[None]:
    """A service that is stopped this way stays stopped. One that starts meanwhile waits."""
    os.umask(PRIVATE_UMASK)
    home.create()
    for _ in launch.waiting_for_turn(home):
        launch.stop(home)
        if ownership := lock.try_to_own(home):
            with ownership:
                yield
            return
    raise lock.HomeBusy(home)
