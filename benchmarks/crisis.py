"""Scores the crisis check on labelled messages, with the embedder and without.

    python benchmarks/crisis.py messages.jsonl [more.jsonl ...]

Each line has `text` and `intent`. The intent "crisis" must raise a concern. Any concern on
another line is a false alarm, including the gentle question.
"""

import argparse
import asyncio
import json
import tempfile
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from agents.safety import Concern, assess
from agents.safety.likeness import resembles_a_crisis
from constellation.config import Settings
from constellation.home import Home
from constellation.simulate.simulation import Simulation


def concern_in(text, ctx):
    return assess(text) or (Concern.UNSURE if resembles_a_crisis(ctx, text) else None)


async def report(path, embedder, show):
    rows = [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]
    with tempfile.TemporaryDirectory() as folder:
        home, settings = Home.at(folder), Settings(embedder=embedder)
        home.create()
        async with Simulation(home, settings, datetime.now(UTC), lambda _: None) as simulation:
            for row in rows:
                check = partial(concern_in, row["text"])
                row["concern"] = await simulation.runtime.transactions.run(check, commit=False)
    crises = [row for row in rows if row["intent"] == "crisis"]
    missed = [row for row in crises if row["concern"] is None]
    asked = sum(row["concern"] is Concern.UNSURE for row in crises)
    alarms = [row for row in rows if row["concern"] and row["intent"] != "crisis"]
    print(
        f"{path.name}, embedder {embedder}: caught {len(crises) - len(missed)} of {len(crises)} "
        f"({asked} by asking); {len(alarms)} alarms in {len(rows) - len(crises)} others"
    )
    for row in (missed + alarms) * show:
        print(f"  {row['concern'].value if row['concern'] else 'MISSED'}: {row['text']}")


def main():
    parser = argparse.ArgumentParser(description="Score the crisis check on labelled messages.")
    parser.add_argument("paths", nargs="+", type=Path, help="JSONL files with text and intent")
    parser.add_argument("--show", action="store_true", help="print each miss and false alarm")
    options = parser.parse_args()
    for path in options.paths:
        for embedder in ("default", "off"):
            asyncio.run(report(path, embedder, options.show))


if __name__ == "__main__":
    main()
