"""Logs that are private, bounded in size, and never hold what the person said."""

import contextlib
import logging
import os
import sys
import traceback
from collections.abc import Callable
from pathlib import Path

import structlog
from structlog.typing import EventDict, WrappedLogger

from constellation.home import PRIVATE_FILE

# Weeks of ordinary use. One older file is kept, so twice this is the most on disk.
MAX_LOG_BYTES = 1_000_000
# Enough to reach Pattern's own code from inside SQLAlchemy.
FRAMES_LOGGED = 20
# A second line of defence: callers log ids and names, and these fields are dropped if they don't.
WITHHELD_FIELDS = frozenset(
    {"text", "message", "body", "title", "query", "glance", "args", "token", "secret", "api_key"}
)


def configure_logs(level: str = "warning", file: Path | None = None, *, echo: bool = False) -> None:
    """Send logs to `file`, or to standard error if there is none. `echo` sends them to both."""
    configure_own_logs(level, file, echo=echo)
    logging.basicConfig(handlers=[_LibraryHandler()], level=logging.WARNING, force=True)
    logging.captureWarnings(True)


def configure_own_logs(level: str, file: Path | None, *, echo: bool = False) -> None:
    """As `configure_logs`, but the standard library's logging stays as another program set it."""
    outlets: list[Callable[[str], None]] = []
    if file:
        outlets.append(lambda line: _append(file, line))
    if echo or not file:
        outlets.append(lambda line: print(line, file=sys.stderr, flush=True))
    threshold = logging.getLevelNamesMapping()[level.upper()]
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            _withhold_words,
            structlog.processors.LogfmtRenderer(key_order=["timestamp", "level", "event"]),
        ],
        wrapper_class=structlog.make_filtering_bound_logger(threshold),
        logger_factory=lambda *_: _Writer(outlets),
    )


class _Writer:
    """What structlog hands each finished line to."""

    def __init__(self, outlets: list[Callable[[str], None]]) -> None:
        self._outlets = outlets

    def msg(self, line: str) -> None:
        for outlet in self._outlets:
            # A full disk or a closed stream loses the line, and nothing more.
            with contextlib.suppress(OSError, ValueError):
                outlet(line)

    debug = info = warning = error = critical = exception = msg


class _LibraryHandler(logging.Handler):
    """Logs where a library complained, but not its words, which may quote SQL or arguments."""

    def emit(self, record: logging.LogRecord) -> None:
        structlog.get_logger().log(
            logging.ERROR if record.levelno >= logging.ERROR else logging.WARNING,
            "library",
            source=record.name,
            line=f"{record.filename}:{record.lineno}",
            exc_info=record.exc_info,
        )


def _append(file: Path, line: str) -> None:
    # Opened for each line, since a daemon and a one-shot command take turns at the same file.
    with contextlib.suppress(FileNotFoundError):
        if file.stat().st_size >= MAX_LOG_BYTES:
            file.replace(file.with_name(f"{file.name}.1"))
    descriptor = os.open(file, os.O_WRONLY | os.O_APPEND | os.O_CREAT, PRIVATE_FILE)
    try:
        os.write(descriptor, f"{line}\n".encode(errors="replace"))
    finally:
        os.close(descriptor)


def _withhold_words(_logger: WrappedLogger, _method: str, event: EventDict) -> EventDict:
    """Reduce an exception to its type and location: its message can quote the person."""
    error = event.pop("exc_info", None)
    if error is True:
        error = sys.exception()
    elif isinstance(error, tuple):
        error = error[1]
    kept = {
        field: type(value).__name__ if isinstance(value, BaseException) else value
        for field, value in event.items()
        if field not in WITHHELD_FIELDS
    }
    if isinstance(error, BaseException):
        frames = traceback.extract_tb(error.__traceback__, limit=-FRAMES_LOGGED)
        kept["error"] = type(error).__name__
        kept["where"] = ">".join(f"{Path(each.filename).name}:{each.lineno}" for each in frames)
        if error.__cause__:
            kept["cause"] = type(error.__cause__).__name__
    return kept
