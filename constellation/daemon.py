"""The long-running process: it owns a home, serves the socket, and stops cleanly."""

import asyncio
import contextlib
import os
import signal
from collections.abc import Callable
from typing import BinaryIO

import structlog

from constellation import lock
from constellation.build import this_build
from constellation.channels.desktop import DesktopBell
from constellation.channels.terminal.chats import OpenChats
from constellation.config import Settings, load_settings
from constellation.home import PRIVATE_UMASK, Home
from constellation.ipc.server import Server
from constellation.ipc.wire import Farewell
from constellation.logs import configure_logs
from memory.clock import SystemClock

log = structlog.get_logger()

# How often it looks for its own files. A client that finds no socket waits longer than this.
LOOK_AROUND_SECONDS = 30.0


def run_daemon(home: Home, *, on_ready: Callable[[], None], echo_logs: bool = False) -> None:
    """Run until stopped. Raises `PatternError` if it can't start."""
    build = this_build()
    os.umask(PRIVATE_UMASK)
    home.create()
    with lock.claim_daemon(home) as claim:
        # This copy closes only as the process ends, which is what `pattern stop` waits for.
        os.dup(claim.fileno())
        settings = load_settings(home)
        configure_logs(settings.log_level, home.log_file, echo=echo_logs)
        log.info("daemon_starting", version=build.version, pid=os.getpid())
        try:
            asyncio.run(_Daemon(home, settings).run(on_ready))
        except Exception:
            log.exception("daemon_failed")
            raise
        log.info("daemon_stopped")


class _Daemon:
    def __init__(self, home: Home, settings: Settings) -> None:
        self._home = home
        self._settings = settings
        self._stopping = asyncio.Event()
        self._farewell: Farewell | None = None

    async def run(self, on_ready: Callable[[], None]) -> None:
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, self._stop, "stopped")
        # Most of the start-up time is this import. By now a second daemon has been turned away,
        # and a signal can no longer interrupt anything.
        from constellation.runtime import Runtime

        if not (ownership := await self._wait_for_turn()):
            return
        with ownership:
            async with Runtime.open(self._home, self._settings, SystemClock()) as runtime:
                chats = OpenChats()
                runtime.attach(chats)
                if self._settings.desktop_notifications:
                    runtime.attach_bell(DesktopBell())
                async with runtime.running():
                    await self._serve(Server(self._home, runtime, chats, self._stop), on_ready)

    def _stop(self, farewell: Farewell) -> None:
        self._farewell = farewell
        self._stopping.set()

    async def _is_stopped_within(self, seconds: float) -> bool:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._stopping.wait(), seconds)
        return self._stopping.is_set()

    async def _wait_for_turn(self) -> BinaryIO | None:
        """The owner lock, once any one-shot command is done with it. None if stopped first."""
        for _ in range(int(lock.TURN_SECONDS / lock.POLL_SECONDS)):
            if ownership := lock.try_to_own(self._home):
                return ownership
            if await self._is_stopped_within(lock.POLL_SECONDS):
                return None
        raise lock.HomeBusy(self._home)

    async def _serve(self, server: Server, on_ready: Callable[[], None]) -> None:
        try:
            await server.listen()
            log.info("daemon_ready")
            on_ready()
            while not await self._is_stopped_within(LOOK_AROUND_SECONDS):
                if not self._home.database.exists():
                    # Whatever it confirmed from here on would be written to a deleted file.
                    self._stop("stopped")
                elif not self._home.socket.exists():
                    await server.listen()
        finally:
            await server.close(self._farewell)
