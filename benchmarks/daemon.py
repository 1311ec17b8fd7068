"""Measures the real daemon from outside, on a throwaway home. Linux only, since it reads /proc.

.venv/bin/python benchmarks/daemon.py
"""

import os
import select
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from constellation.home import Home
from constellation.ipc import wire
from constellation.ipc.client import Client
from constellation.values import Outgoing

PATTERN = str(Path(sys.executable).with_name("pattern"))
STARTS = 5
COMMANDS = 40
REMINDERS = 10
# Long enough to include the scheduler's once-a-minute wake-up.
IDLE_SECONDS = 65


@contextmanager
def running_daemon() -> Iterator[int]:
    with subprocess.Popen([PATTERN, "daemon"], stderr=subprocess.PIPE, text=True) as daemon:
        try:
            assert daemon.stderr
            if "is running" not in (said := daemon.stderr.readline()):
                sys.exit(said)
            yield daemon.pid
        finally:
            daemon.terminate()


def seconds_to_ready() -> float:
    began = time.perf_counter()
    with running_daemon():
        return time.perf_counter() - began


def seconds_to_run(*args: str) -> float:
    began = time.perf_counter()
    subprocess.run([PATTERN, *args], check=True, capture_output=True)
    return time.perf_counter() - began


def seconds_late(chat: Client, arrivals: list[datetime], number: int) -> float:
    """From a reminder's due time until a chat has it."""
    arrivals.clear()
    request = wire.new_inbound(f"remind me to check oven {number} in 2 seconds")
    chat.hear(request, lambda _: None)
    # The reply gives the time in whole seconds, and the status gives it exactly.
    upcoming = chat.status().next
    assert upcoming
    while not arrivals:
        if not chat.has_unread and not select.select([chat], [], [], IDLE_SECONDS)[0]:
            sys.exit("A reminder never came.")
        chat.take_event()
    return (arrivals[0] - upcoming.due).total_seconds()


def lateness(home: Home) -> list[float]:
    arrivals: list[datetime] = []

    def note_arrival(_: Outgoing) -> None:
        arrivals.append(datetime.now(UTC))

    chat = Client.connect(home)
    assert chat
    with chat:
        chat.open_chat(note_arrival)
        return [seconds_late(chat, arrivals, number) for number in range(REMINDERS)]


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    user, system = fields[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def resident_megabytes(pid: int) -> float:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def report(name: str, seconds: list[float]) -> None:
    p95 = statistics.quantiles(seconds, n=20, method="inclusive")[-1]
    figures = {"median": statistics.median(seconds), "p95": p95, "max": max(seconds)}
    shown = ", ".join(f"{label} {value * 1000:.0f} ms" for label, value in figures.items())
    print(f"{name}: {shown} (n={len(seconds)})", flush=True)


def measure(home: Home) -> None:
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}, Python {sys.version.split()[0]}")
    print(f"Time to ready, on a new home: {seconds_to_ready() * 1000:.0f} ms")
    report("Time to ready", [seconds_to_ready() for _ in range(STARTS)])
    with running_daemon() as pid:
        requests = [f"remind me to water plant {n} in {n + 2} days" for n in range(COMMANDS)]
        report("pattern say, whole process", [seconds_to_run("say", each) for each in requests])
        report("pattern status --line", [seconds_to_run("status", "--line") for _ in requests])
        report("Reminder lateness", lateness(home))
        before = cpu_seconds(pid)
        time.sleep(IDLE_SECONDS)
        used = cpu_seconds(pid) - before
        print(f"Idle CPU: {used * 1000:.0f} ms in {IDLE_SECONDS} s ({used / IDLE_SECONDS:.2%})")
        print(f"Resident memory: {resident_megabytes(pid):.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(PATTERN_HOME=folder, PATTERN_DESKTOP_NOTIFICATIONS="false")
        measure(Home.at(folder))
