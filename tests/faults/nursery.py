"""Forks a real daemon for each line that it reads, and prints its pid and then its exit status.

Imports are most of a start and touch no home, so they are done once. Each daemon's wall clock is
the real one plus the seconds in a shared file.
"""

import ctypes
import mmap
import os
import resource
import signal
import struct
import sys
import time
from datetime import datetime
from importlib import import_module
from pathlib import Path

from tests import loopback
from tests.faults.sabotage import SABOTAGE

OFFSET = struct.Struct("d")
PR_SET_PDEATHSIG = 1
# Each calls `datetime.now`, which can't be replaced on the class itself.
CLOCK_READERS = ("memory.clock", "constellation.scheduler", "apscheduler.schedulers.base")
LOADED_LATE = (
    "constellation.daemon",
    "constellation.runtime",
    "constellation.channels.discord.channel",
    "agents.model.client",
    "agents.model.providers",
    "pydantic_ai.models.openai",
    "openai.resources.chat",
    "alembic.command",
)


def follow_the_clock(file):
    with file.open("rb") as opened:
        shared = mmap.mmap(opened.fileno(), OFFSET.size, access=mmap.ACCESS_READ)
    real_time = time.time
    time.time = lambda: real_time() + OFFSET.unpack(shared)[0]

    class Shifted(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.fromtimestamp(time.time(), tz)

    for name in CLOCK_READERS:
        module = import_module(name)
        assert module.datetime is datetime, f"{name} no longer reads the clock"
        module.datetime = Shifted


def die_with_parent():
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)


def be_a_daemon(largest_file):
    from constellation.cli import main

    die_with_parent()
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, resource.RLIM_INFINITY))
    sys.argv = ["pattern", "daemon"]
    main()


def serve(clock_file, discord_port, sabotage=None):
    die_with_parent()
    loopback.confine(int(discord_port))
    for name in LOADED_LATE:
        import_module(name)
    import_module("tools.registry").load_features()
    import_module("constellation.turns").warm_up()
    follow_the_clock(Path(clock_file))
    if sabotage:
        SABOTAGE[sabotage]()
    for line in sys.stdin:
        if not (pid := os.fork()):
            be_a_daemon(int(line))
            return
        print(pid, flush=True)
        print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)


if __name__ == "__main__":
    serve(*sys.argv[1:])
