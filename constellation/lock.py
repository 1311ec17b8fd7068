"""Who owns a home. The kernel drops these locks however a process dies, so none goes stale.

The owner lock is held by whoever has the database open: the daemon, or a one-shot command. The
daemon lock is held by the daemon alone, which tells "wait your turn" from "already running".
"""

import contextlib
import fcntl
import os
import time
from pathlib import Path
from typing import BinaryIO

from constellation.home import PRIVATE_FILE, Home
from memory.errors import PatternError

# Too short to notice, and long enough that waiting costs no CPU to speak of.
POLL_SECONDS = 0.02
# Room for a migration, or for a few dozen one-shot commands that were started together.
TURN_SECONDS = 90.0


class AlreadyRunning(PatternError):
    """Another daemon has this home."""


class HomeBusy(PatternError):
    """The turn never came."""

    def __init__(self, home: Home) -> None:
        super().__init__(
            f"Another Pattern process is holding {home.data_folder} and isn't answering; "
            "try `pattern stop`, or end any `pattern` command that is suspended."
        )


def try_to_own(home: Home) -> BinaryIO | None:
    """The owner lock, held until the file is closed; None while another process has it."""
    file = _open(home.lock_file)
    if _take(file, fcntl.LOCK_EX):
        return file
    file.close()
    return None


def claim_daemon(home: Home) -> BinaryIO:
    """The daemon lock, held until the file is closed. Raises `AlreadyRunning`."""
    file = _open(home.daemon_lock_file)
    while not _take(file, fcntl.LOCK_EX):
        # `daemon_exists` holds the lock for an instant too, but only ever shared.
        if daemon_exists(home):
            file.close()
            raise AlreadyRunning(
                f"Pattern is already running for {home.data_folder}; `pattern stop` stops it."
            )
        time.sleep(POLL_SECONDS)
    # The number is a convenience, which a full disk may deny.
    with contextlib.suppress(OSError):
        file.truncate(0)
        file.write(f"{os.getpid()}\n".encode())
    return file


def daemon_exists(home: Home) -> bool:
    """Whether a daemon is starting, running or stopping, even one that doesn't answer."""
    try:
        with home.daemon_lock_file.open("rb") as file:
            return not _take(file, fcntl.LOCK_SH)
    except (FileNotFoundError, NotADirectoryError):
        return False


def daemon_pid(home: Home) -> int | None:
    if not daemon_exists(home):
        return None
    written = home.daemon_lock_file.read_bytes()
    return int(written) if written.endswith(b"\n") and written.strip().isdigit() else None


def _open(path: Path) -> BinaryIO:
    try:
        return os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT, PRIVATE_FILE), "r+b", buffering=0)
    except OSError as error:
        raise PatternError(f"Pattern can't write in {path.parent} ({error.strerror}).") from error


def _take(file: BinaryIO, kind: int) -> bool:
    try:
        fcntl.flock(file, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
