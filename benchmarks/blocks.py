"""Times each operation on a block that has had 100,000 edits, against one that has had 100.

.venv/bin/python benchmarks/blocks.py
"""

import asyncio
import random
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from datetime import timedelta
from functools import partial

from constellation.config import Settings
from constellation.home import Home
from constellation.runtime import Runtime
from memory.blocks import erasing
from memory.blocks.document import Document
from memory.blocks.store import Block, Edit
from memory.blocks.versions import EDITS_PER_DOCUMENT
from memory.clock import SystemClock
from tools.context import Context

SIZES = (100, 100_000)
RUNS = 100
WORDS = 60


def seed(ctx: Context, size: int) -> None:
    """The log that `size` one-word edits a minute apart leave, written in one transaction."""
    chance = random.Random(1)
    words = [f"wörd{number}" for number in range(WORDS)]
    edits = []
    for version in range(1, size + 1):
        if version % EDITS_PER_DOCUMENT == 1:
            document, origin = Document(), version
        words[chance.randrange(WORDS)] = f"護照{version}"
        at = ctx.now - timedelta(minutes=size - version)
        edits.append(Edit(version, "flux", at, origin, document.become(" ".join(words))))
    ctx.blocks.put(Block("trip", document.text, size, "flux", ctx.now, ctx.now), edits)


async def report(name: str, work: Callable[[], Awaitable[object]], runs: int = RUNS) -> None:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        await work()
        times.append(1000 * (time.perf_counter() - start))
    p95 = sorted(times)[int(0.95 * runs)]
    print(f"  {name:<26} median {statistics.median(times):7.1f} ms   p95 {p95:7.1f} ms")


async def measure(home: Home, size: int) -> None:
    async with Runtime.open(home, Settings(zone="UTC"), SystemClock()) as runtime:
        run = runtime.transactions.run
        await run(partial(seed, size=size))
        await runtime.transactions.db.scrub()
        print(f"{size:,} edits, in a file of {home.database.stat().st_size / 1e6:.1f} MB")

        def call(op: str, **args: object) -> Callable[[], Awaitable[object]]:
            return partial(runtime.call, op, {"label": "trip", **args}, seen=False)

        await report("show", call("block.show"))
        await report("show an old version", call("block.show", at=str(size // 2)))
        await report("show at a time long ago", call("block.show", at="60 days ago"))
        await report("history", call("block.history"))
        await report("diff from the start", call("block.diff", since="1"))
        await report("merge from the start", call("block.preview", text="new", base=1))
        await report("append", call("block.append", text="x"))
        await report("rollback", call("block.rollback"))
        await report("find words", lambda: run(lambda c: erasing.holding(c.blocks, "z")), 1)
        await report("erase everywhere", lambda: run(lambda c: erasing.erase(c.blocks, "照")), 1)


def main() -> None:
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            home = Home.at(folder)
            home.create()
            asyncio.run(measure(home, size))


if __name__ == "__main__":
    main()
