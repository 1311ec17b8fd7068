"""Times a whole `search` call, from the query's embedding to the commit, in a large archive.

    python benchmarks/search_speed.py FOLDER [--entries 10000 100000]

FOLDER is as for recall.py. Its notes are embedded once. Each entry then joins halves of two of
them, and takes the sum of their vectors, since embedding 100,000 texts takes a quarter of an hour.
"""

import argparse
import asyncio
import json
import random
import tempfile
import time
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from constellation.config import Settings
from constellation.home import Home
from constellation.runtime import Runtime
from memory.archive.store import NOTE, Embedding, Entry
from memory.clock import SimulatedClock
from memory.embedders import embedder_for
from tools.context import Context

QUERIES = 300
FIRST, LAST = datetime(2022, 1, 1, tzinfo=UTC), datetime(2024, 1, 1, tzinfo=UTC)
NOTES_AT_A_SITTING = 20


def field_of(folder: Path, files: str, field: str) -> list[str]:
    lines = (
        line for path in sorted(folder.glob(files)) for line in path.read_text("utf-8").splitlines()
    )
    return [json.loads(line)[field] for line in lines]


def fill(ctx: Context, numbers: range, total: int, model: str, known: list) -> None:
    choose = random.Random(numbers.start)
    for number in numbers:
        (one, first), (other, second) = choose.sample(known, 2)
        text = f"{one[: len(one) // 2].rpartition(' ')[0]} {other[len(other) // 2 :]}"
        sitting = number - number % NOTES_AT_A_SITTING
        entry = ctx.archive.put(Entry(NOTE, text, FIRST + (LAST - FIRST) * sitting / total))
        values = [a + b for a, b in zip(first, second, strict=True)]
        ctx.archive.put_vector(entry, Embedding(model, values))


async def measure(folder: Path, sizes: list[int]) -> None:
    settings = Settings(zone="UTC")
    embedder = embedder_for(settings.embedder_choice)
    model = await embedder.prepare(download=True)
    texts = field_of(folder, "*.notes.jsonl", "text")
    known = list(zip(texts, await embedder.embed(texts), strict=True))
    questions = field_of(folder, "*.questions.jsonl", "q")
    questions = random.Random(0).sample(questions, min(QUERIES, len(questions)))
    for size in sizes:
        with tempfile.TemporaryDirectory() as place:
            home = Home.at(place)
            home.create()
            clock = SimulatedClock(LAST + timedelta(days=1))
            async with Runtime.open(home, settings, clock) as runtime:
                for start in range(0, size, 5000):
                    numbers = range(start, min(start + 5000, size))
                    await runtime.transactions.run(
                        partial(fill, numbers=numbers, total=size, model=model, known=known)
                    )
                async with runtime.running():
                    await time_searches(runtime, questions, size)


async def time_searches(runtime: Runtime, questions: list[str], size: int) -> None:
    await asyncio.sleep(2)
    times = []
    for question in questions:
        began = time.perf_counter()
        reply = await runtime.call("search", {"query": question})
        times.append((time.perf_counter() - began) * 1000)
        assert reply.actions[0].result["by_meaning"]
        # Lets the tick that follows every call finish, as it would between a person's searches.
        await asyncio.sleep(0.03)
    p95 = quantiles(times, n=20)[-1]
    print(f"{size:7,} entries  median {median(times):.1f} ms  p95 {p95:.1f} ms", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--entries", type=int, nargs="+", default=[10_000, 100_000])
    arguments = parser.parse_args()
    asyncio.run(measure(arguments.folder, arguments.entries))
