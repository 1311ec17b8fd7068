"""The CPU time of a pass over a year of messages, and of suggestions for a task.

Usage: python benchmarks/pattern_speed.py [--a-day N] [--days N]

The messages are those of people/echoes.jsonl, drawn at random and each made unique. The first pass
reads the whole year at once, as after an upgrade, and takes its vectors from the search index.
A later pass embeds one new message, and clusters the year again.
"""

import argparse
import asyncio
import json
import random
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median, quantiles

from constellation.config import Settings
from constellation.home import Home
from constellation.logs import configure_logs
from constellation.simulate.simulation import Simulation
from memory import messages
from tools.patterns import passes, suggestions

NOW = datetime(2028, 1, 4, 12, tzinfo=UTC)
TASKS = ["call the dentist", "do the laundry", "write the report", "pay the gas bill", "buy a lamp"]


async def timed(work):
    """In CPU time of all threads, which other programs on the machine hardly change."""
    began = time.process_time()
    await work
    return time.process_time() - began


async def measure(a_day, days):
    lines = (Path(__file__).with_name("people") / "echoes.jsonl").read_text().splitlines()
    texts, rng = [json.loads(line)["text"] for line in lines], random.Random(1)

    def say(ctx, count):
        for ago in reversed(range(count)):
            text = rng.choice(texts)
            text += f", {ago}" * (len(text.split()) > 4)
            at = NOW - timedelta(days=ago / a_day)
            messages.record(ctx.session, messages.PERSON, text, at, standing="told")

    with tempfile.TemporaryDirectory() as folder:
        home = Home.at(folder)
        home.create()
        async with Simulation(home, Settings(zone="UTC"), NOW, lambda _: None) as simulation:
            transactions = simulation.runtime.transactions
            await transactions.run(lambda ctx: say(ctx, a_day * days))
            indexing = await timed(simulation.call("search", {"query": "keys"}))
            print(f"embedding them for search, which is done as they arrive: {indexing:.2f} s")
            first = await timed(passes.run(transactions.workshop))
            print(f"first pass over {a_day * days} messages: {first:.2f} s")
            text = "sat in the car for an hour before I could make myself go in"
            await transactions.run(lambda c: messages.record(c.session, messages.PERSON, text, NOW))
            print(f"a later pass: {await timed(passes.run(transactions.workshop)):.2f} s")
            times = [
                1000 * await timed(transactions.run(lambda c, t=task: suggestions.relevant(c, t)))
                for task in TASKS * 20
            ]
            held = (await simulation.call("pattern.list", {})).actions[0].result["patterns"]
            print(
                f"suggestions among {len(held)} patterns, the task's embedding included: "
                f"median {median(times):.1f} ms, p95 {quantiles(times, n=20)[-1]:.1f} ms"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--a-day", type=int, default=10)
    parser.add_argument("--days", type=int, default=365)
    options = parser.parse_args()
    configure_logs()
    asyncio.run(measure(options.a_day, options.days))


if __name__ == "__main__":
    main()
