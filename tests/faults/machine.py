"""The computer that the daemon runs on: its clock, its disk, and its power. Linux only."""

import asyncio
import mmap
import os
import resource
import signal
import struct
import sys
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from constellation.home import Home
from tests.faults.nursery import OFFSET

ROOT = Path(__file__).parents[2]
# SQLite's index of its log. With less, it can't even be opened to read.
LEAST_ROOM = 32 * 1024
LOG_HEADER, LOG_FRAME = 32, 24 + 4096


class Clocks:
    """The true time, which Discord keeps, and the machine's, which may be wrong."""

    def __init__(self, file, start):
        self.file, self.error = file, 0.0
        self._ahead = start.timestamp() - time.time()
        file.write_bytes(OFFSET.pack(self._ahead))
        with file.open("r+b") as opened:
            self._shared = mmap.mmap(opened.fileno(), OFFSET.size)

    def true(self):
        return datetime.fromtimestamp(time.time() + self._ahead, UTC)

    def now(self):
        return datetime.fromtimestamp(time.time() + self._ahead + self.error, UTC)

    def move(self, *, passing=0.0, error=None):
        self._ahead += passing
        self.error = self.error if error is None else error
        self._shared[:] = OFFSET.pack(self._ahead + self.error)


class Machine:
    def __init__(self, folder, clocks):
        self.home, self.clocks = Home.at(folder / "home"), clocks
        self.pid = None
        self._folder, self._largest_file = folder, resource.RLIM_INFINITY
        self._nursery = self._ended = None

    async def switch_on(self, discord_port, sabotage):
        self._nursery = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.faults.nursery", self.clocks.file, str(discord_port)),
            *([sabotage] if sabotage else []),
            # Built up from nothing, so that it can't reach the developer's desktop or settings.
            env={
                "PATH": str(self._folder / "bin"),
                "HOME": str(self._folder),
                "LANG": "C.UTF-8",
                "PYTHONPATH": str(ROOT),
                "PATTERN_HOME": str(self.home.data_folder),
                "PATTERN_EMBEDDER": "off",
                "PATTERN_ZONE": "UTC",
            },
            cwd=self._folder,
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            # Not a file, which the full disk would cut short.
            stderr=asyncio.subprocess.PIPE,
        )
        self._said = asyncio.create_task(self._nursery.stderr.read())

    async def switch_off(self):
        """Gives all that the daemons wrote on standard error."""
        await self.end(signal.SIGKILL)
        self._nursery.stdin.close()
        await self._nursery.wait()
        return (await self._said).decode(errors="replace")

    async def start(self):
        self._nursery.stdin.write(b"%d\n" % self._largest_file)
        line = await self._nursery.stdout.readline()
        assert line, (await self._said).decode()
        self.pid = int(line)
        self._ended = asyncio.create_task(self._nursery.stdout.readline())

    @property
    def is_running(self):
        return self._ended is not None and not self._ended.done()

    def signal(self, number):
        if self.is_running:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    async def end(self, number):
        """Gives the daemon's exit status."""
        self.signal(number)
        return int(await self._ended or 0) if self._ended else None

    def fill_disk(self, room):
        """No file may be written past where the log now ends, plus `room`. None leaves none."""
        self._limit(LEAST_ROOM if room is None else max(LEAST_ROOM, self._end_of_log() + room))

    def free_disk(self):
        self._limit(resource.RLIM_INFINITY)

    def _limit(self, largest_file):
        self._largest_file = largest_file
        if self.is_running:
            with suppress(ProcessLookupError):
                limits = (largest_file, resource.RLIM_INFINITY)
                resource.prlimit(self.pid, resource.RLIMIT_FSIZE, limits)

    def _end_of_log(self):
        """The file is reused from its start, so only its index says how much of it is in use."""
        try:
            index = Path(f"{self.home.database}-shm").read_bytes()
            return LOG_HEADER + LOG_FRAME * struct.unpack_from("I", index, 16)[0]
        except (FileNotFoundError, struct.error):
            return 0
