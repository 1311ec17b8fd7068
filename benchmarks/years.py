"""What a month, a year and ten years of heavy use do to Pattern's speed and memory.

Usage: python -m benchmarks.years [--keep FOLDER] [--days 3]

An invented freelancer sends about 25 messages and adds 5 tasks a day, with doses, reminders, focus,
hours, invoices and notes. Playing ten years would take hours, so five weeks go through the real
runtime, and their rows and vectors are tiled back in time. The words therefore repeat, and a search
meets more matches than it would in a real history. Building takes about three minutes; with
`--keep`, the homes are made once and used again. Measuring takes about two.

Each size is measured on a copy, in a process of its own, with the embedder, durable commits and a
simulated clock. Start-up runs from that process's launch to the end of its first tick. Linux only,
since it reads /proc.
"""

import argparse
import asyncio
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing, contextmanager
from datetime import timedelta
from pathlib import Path
from statistics import median, quantiles

from constellation import migrations, turns
from constellation.data import backups, exports
from constellation.home import Home
from constellation.logs import configure_own_logs
from constellation.values import Inbound
from memory import backup
from tests import long_history
from tests.heavy_use import HeavyUser
from tools.registry import load_features

WEEKS = 5
# How many times over each size holds the played weeks.
SIZES = {"a month": 1, "a year": 10, "ten years": 104}
STARTS = 3
COUNTED = ("messages", "tasks", "reminders", "doses", "client_hours", "entries", "messages_vectors")
# Said every evening, on top of the usual day.
EXTRAS = ["plan tomorrow", "what now", "tasks", "weekly review", "bring back the canoe licence"]
QUERIES = ["where is the garden telescope manual", "fix the boiler", "odd noise", "walk with Greta"]
# By how a message begins. The rest are "other turns".
KINDS = {
    "add a task or reminder": ("i need to", "brain dump", "remind me", "timer"),
    "finish a task": ("done with",),
    "log a dose, meal or mood": ("took", "had ", "slept", "energy"),
    "focus and hours": ("switching", "left off", "stop focus", "2h", "3h", "4h"),
    "list, suggest or plan": ("what", "plan", "tasks"),
    "weekly review": ("weekly review",),
    "ask the archive or the shelf": ("where is", "bring back"),
}


def build(folder: Path) -> dict[str, Path]:
    homes = {name: folder / name.replace(" ", "-") for name in SIZES}
    played, partial = folder / "played", folder / "partial"
    if not played.exists():
        print(f"Playing {WEEKS} weeks", file=sys.stderr)
        shutil.rmtree(partial, ignore_errors=True)
        asyncio.run(long_history.play(Home.at(partial), WEEKS, "default"))
        partial.rename(played)
    for name, place in homes.items():
        if not place.exists():
            shutil.rmtree(partial, ignore_errors=True)
            long_history.tile(Home.at(shutil.copytree(played, partial)), WEEKS, SIZES[name] - 1)
            partial.rename(place)
        migrations.migrate(Home.at(place).database)
    return homes


def megabytes(field: str) -> float:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) * 1024 / 1e6


class Stopwatch:
    def __init__(self) -> None:
        self.milliseconds: dict[str, list[float]] = defaultdict(list)

    @contextmanager
    def timing(self, *names: str):
        began = time.perf_counter()
        yield
        for name in names:
            self.milliseconds[name].append((time.perf_counter() - began) * 1000)


async def live(life, days: int, watch: Stopwatch) -> None:
    runtime, user = life.runtime, HeavyUser(life, seed=2)

    async def tick(name: str):
        with watch.timing(name):
            due = await runtime.tick()
        await runtime.deliver()
        began = time.perf_counter()
        if await runtime.jobs.settle():
            watch.milliseconds["A pass for patterns"].append((time.perf_counter() - began) * 1000)
        return due

    due, first = await runtime.tick(), life.now.date() + timedelta(1)
    for number in range(days):
        day = user.day(first + timedelta(number))
        day += [(day[-1][0] + timedelta(minutes=n), text) for n, text in enumerate(EXTRAS, 1)]
        for at, text in day:
            while due and due <= at:
                life.clock.instant = max(due, life.clock.now())
                due = await tick("Tick that rings or runs sleeptime")
            await life.advance(at)
            kind = next((k for k, starts in KINDS.items() if text.startswith(starts)), "other")
            message = Inbound(life.name, str(at), text, life.clock.now())
            with watch.timing("Every turn", f"Turn: {kind}"):
                await runtime.hear(message, life.send)
            due = await tick("Tick after a turn")
            # The daemon embeds between turns. In a simulation, that is left to the next search.
            await runtime.indexer.meaning_of("manual")
        for query in QUERIES * 3:
            with watch.timing("Search"):
                reply = await runtime.call("search", {"query": query})
            assert reply.actions[0].result["by_meaning"]


async def measure(home: Home, days: int, launched: float) -> dict[str, float]:
    async with long_history.simulation(home, long_history.end_of(WEEKS), "default") as life:
        await life.runtime.tick()
        figures = {
            "Start-up, ms": (time.time() - launched) * 1000,
            "Memory at start, MB": megabytes("VmRSS"),
        }
        if not days:
            return figures
        turns.warm_up()
        watch = Stopwatch()
        await live(life, days, watch)
        figures["Memory after use, MB"] = megabytes("VmRSS")
        for name, times in sorted(watch.milliseconds.items()):
            figures[f"{name}, median ms"] = median(times)
            if len(times) >= 30 and not name.startswith("Turn:"):
                figures[f"{name}, p95 ms"] = quantiles(times, n=20)[-1]
        with watch.timing("Backup, verified"):
            backups.make_daily(home, life.now)
        with watch.timing("Export"):
            size = sum(map(len, exports.text_of(home, life.now)))
    return figures | {
        "Backup, verified, ms": watch.milliseconds["Backup, verified"][0],
        "Export, ms": watch.milliseconds["Export"][0],
        "Export, MB": size / 1e6,
        "Memory at its peak, MB": megabytes("VmHWM"),
    }


def in_a_new_process(home: Path, days: int) -> dict[str, float]:
    flags = ["--child", str(home), "--days", str(days), "--launched", str(time.time())]
    command = [sys.executable, "-m", "benchmarks.years", *flags]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def figures_of(kept: Path, days: int) -> dict[str, float]:
    database = Home.at(kept).database
    with backup.reading(database) as connection, closing(connection.cursor()) as cursor:
        rows = {t: cursor.execute(f"SELECT count(*) FROM {t}").fetchone()[0] for t in COUNTED}
    figures = {f"Rows of {table}": count for table, count in rows.items()}
    figures["Database, MB"] = database.stat().st_size / 1e6
    with tempfile.TemporaryDirectory() as folder:
        home = shutil.copytree(kept, Path(folder, "home"))
        starts = [in_a_new_process(home, 0)["Start-up, ms"] for _ in range(STARTS)]
        return figures | in_a_new_process(home, days) | {"Start-up, ms": median(starts)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="where to keep the homes")
    parser.add_argument("--days", type=int, default=3, help="how many to play at each size")
    parser.add_argument("--child", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--launched", type=float, help=argparse.SUPPRESS)
    given = parser.parse_args()
    configure_own_logs("warning", None)
    if given.child:
        figures = asyncio.run(measure(Home.at(given.child), given.days, given.launched))
        return print(json.dumps(figures))
    load_features()
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}, Python {sys.version.split()[0]}")
    with tempfile.TemporaryDirectory() as spare:
        sizes = [figures_of(home, given.days) for home in build(given.keep or Path(spare)).values()]
    print(f"{'':48}{''.join(f'{name:>11}' for name in SIZES)}")
    for name in sizes[-1]:
        print(f"{name:48}{''.join(f'{each.get(name, 0):11,.0f}' for each in sizes)}")
    return None


if __name__ == "__main__":
    main()
