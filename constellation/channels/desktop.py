"""A desktop notification, because a terminal tab is easily buried."""

import asyncio
import contextlib
import html
import os
import shutil
import sys

import structlog

from constellation.channels.terminal.text import printable
from constellation.values import Outgoing

log = structlog.get_logger()

TITLE = "Pattern"
# Either program returns at once, unless no notification service is there to answer it.
GIVE_UP_SECONDS = 5.0
# More than any desktop shows.
MAX_BODY_CHARS = 400
DESKTOP_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS")
APPLESCRIPT = (
    "on run argv\ndisplay notification (item 2 of argv) with title (item 1 of argv)\nend run"
)


class DesktopBell:
    def __init__(self, platform: str = sys.platform) -> None:
        self._platform = platform

    async def ring(self, message: Outgoing) -> None:
        # Never `message.text`, which may name a medication.
        body = printable(message.glance).strip()[:MAX_BODY_CHARS] or "There's a message for you."
        command = self._command(body)
        if not command or not shutil.which(command[0]):
            return
        try:
            if status := await _run(command):
                log.warning("desktop_notification_refused", status=status)
        except (OSError, ValueError):
            log.warning("desktop_notification_failed", exc_info=True)

    def _command(self, body: str) -> list[str] | None:
        if self._platform == "darwin":
            # Options end at the title, and the script sees the body only as a value.
            return ["osascript", "-e", APPLESCRIPT, TITLE, body]
        if not any(os.environ.get(variable) for variable in DESKTOP_VARIABLES):
            return None
        # notify-send expands backslash escapes in the body, and the desktop reads it as markup.
        literal = html.escape(body, quote=False).replace("\\", "\\\\")
        return ["notify-send", f"--app-name={TITLE}", "--", TITLE, literal]


async def _run(command: list[str]) -> int:
    nowhere = asyncio.subprocess.DEVNULL
    process = await asyncio.create_subprocess_exec(
        *command, stdin=nowhere, stdout=nowhere, stderr=nowhere
    )
    try:
        return await asyncio.wait_for(process.wait(), GIVE_UP_SECONDS)
    finally:
        if process.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.wait()
