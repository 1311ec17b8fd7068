"""The long-running process: it owns a home, serves the socket, and stops cleanly."""

import asyncio
import contextlib
import os
import signal
from collections.abc import AsyncIterator, Callable
from importlib import import_module
from typing import TYPE_CHECKING, BinaryIO

import structlog

from constellation import footprint, lock
from constellation.build import this_build
from constellation.channels.desktop import DesktopBell
from constellation.channels.terminal.chats import OpenChats
from constellation.home import PRIVATE_UMASK, Home
from constellation.ipc import launch
from constellation.ipc.server import Server
from constellation.ipc.wire import Farewell
from constellation.logs import configure_logs
from constellation.reloading import KEEPING, SettingsInForce
from constellation.service.notify import Supervisor
from memory.clock import SystemClock

if TYPE_CHECKING:
    from constellation.runtime import Runtime

log = structlog.get_logger()

# How often it looks at its own files. A client that finds no socket waits longer than this.
LOOK_AROUND_SECONDS = 30.0
# A tick follows every turn. With none for this long, the memory that was freed isn't needed soon.
LULL_SECONDS = 2.0


def run_daemon(home: Home, *, on_ready: Callable[[], None]) -> None:
    """Run until stopped. Raises `PatternError` if it can't start."""
    build, systemd = this_build(), Supervisor.claim()
    os.umask(PRIVATE_UMASK)
    home.create()
    if systemd.is_there:
        # A chat may have started one before the service did. Its clients come over to this one.
        launch.stop(home, "upgrading")
    with lock.claim_daemon(home) as claim:
        # This copy closes only as the process ends, which is what `pattern stop` waits for.
        os.dup(claim.fileno())
        daemon = _Daemon(home, SettingsInForce(home, is_unattended=systemd.is_there), systemd)
        log.info("daemon_starting", version=build.version, pid=os.getpid())
        try:
            asyncio.run(daemon.run(on_ready))
        except Exception:
            log.exception("daemon_failed")
            raise
        log.info("daemon_stopped")


class _Daemon:
    def __init__(self, home: Home, config: SettingsInForce, systemd: Supervisor) -> None:
        self._home, self._config, self._systemd = home, config, systemd
        self._chats = OpenChats()
        self._server = Server(home, self._chats, self._stop, self._look_at_settings, config.refusal)
        self._told: Exception | None = None
        self._woken = asyncio.Event()
        self._farewell: Farewell | None = None
        self._is_reloading = False
        self._tidying: asyncio.TimerHandle | None = None
        self._configure_logs()

    async def run(self, on_ready: Callable[[], None]) -> None:
        loop = asyncio.get_running_loop()
        for number in (signal.SIGTERM, signal.SIGINT):
            loop.add_signal_handler(number, self._stop, "stopped")
        if self._systemd.is_there:
            loop.add_signal_handler(signal.SIGHUP, self._look_at_settings)
        # Most of the start-up time is this import. By now a second daemon has been turned away,
        # and a signal can no longer interrupt anything.
        with footprint.loading():
            import_module("constellation.runtime")
            import_module("tools.registry").load_features()
        if not (ownership := await self._wait_for_turn()):
            return
        with ownership:
            async with self._runtime(was_down=True) as runtime:
                await self._server.listen()
                log.info("daemon_ready")
                self._systemd.tell("READY")
                on_ready()
                await self._serve(runtime)
            # New settings get a new runtime, so that no part has to know how to change its own.
            while self._is_reloading:
                self._configure_logs()
                async with self._runtime(was_down=False) as runtime:
                    log.info("settings_reloaded")
                    await self._serve(runtime)

    @contextlib.asynccontextmanager
    async def _runtime(self, *, was_down: bool) -> AsyncIterator["Runtime"]:
        from constellation.channels import discord
        from constellation.runtime import Runtime

        settings = self._config.settings
        async with Runtime.open(self._home, settings, SystemClock(), was_down=was_down) as runtime:
            runtime.attach(self._chats)
            if settings.desktop_notifications:
                runtime.attach_bell(DesktopBell())
            # Only a finished tick feeds the watchdog, so a scheduler that hangs is restarted.
            async with (
                runtime.running(on_tick=self._after_tick),
                discord.attached(self._home, settings, runtime),
            ):
                yield runtime

    def _after_tick(self) -> None:
        self._systemd.tell("WATCHDOG")
        if self._tidying:
            self._tidying.cancel()
        loop = asyncio.get_running_loop()
        self._tidying = loop.call_later(LULL_SECONDS, footprint.give_back_memory)

    async def _serve(self, runtime: "Runtime") -> None:
        """Until it is stopped, or has new settings."""
        self._is_reloading = False
        self._server.serve(runtime)
        try:
            while not (self._farewell or self._is_reloading):
                if (refusal := self._config.refusal()) and self._config.fault is not self._told:
                    self._told = self._config.fault
                    log.warning("settings_refused")
                    await runtime.report(refusal, KEEPING)
                elif not await self._is_woken_within(LOOK_AROUND_SECONDS):
                    await self._look_around()
        finally:
            if self._farewell or not self._is_reloading:
                self._is_reloading = False
                self._systemd.tell("STOPPING")
                await self._server.close(self._farewell)

    async def _look_around(self) -> None:
        if not self._home.database.exists():
            # Whatever it confirmed from here on would be written to a deleted file.
            self._stop("stopped")
        elif not self._home.socket.exists():
            await self._server.listen()
        self._look_at_settings()

    def _look_at_settings(self) -> None:
        if self._is_reloading or self._server.is_busy or not self._config.are_stale():
            return
        if self._config.refresh():
            self._is_reloading = True
            self._server.hold_requests()
        self._woken.set()

    def _configure_logs(self) -> None:
        level = self._config.settings.log_level
        configure_logs(level, self._home.log_file, echo=self._systemd.is_there)

    def _stop(self, farewell: Farewell) -> None:
        self._farewell = farewell
        self._woken.set()

    async def _is_woken_within(self, seconds: float) -> bool:
        try:
            await asyncio.wait_for(self._woken.wait(), seconds)
        except TimeoutError:
            return False
        self._woken.clear()
        return True

    async def _wait_for_turn(self) -> BinaryIO | None:
        """The owner lock, once any one-shot command is done with it. None if stopped first."""
        for _ in range(int(lock.TURN_SECONDS / lock.POLL_SECONDS)):
            if ownership := lock.try_to_own(self._home):
                return ownership
            if await self._is_woken_within(lock.POLL_SECONDS) and self._farewell:
                return None
        raise lock.HomeBusy(self._home)
