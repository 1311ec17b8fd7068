"""How messages are understood, through the whole turn, each by a person who is new.

Usage: python benchmarks/intents.py FILE.jsonl... [--misses] [--by-intent]

Each line has `text`, `intent` ("none" for no request) and, optionally, `must_not`: intents that
it would be harmful to take the message for. A message is right if its intent is the reply's
first. Every turn is rolled back, so one empty home serves for all. PATTERN_EMBEDDER=off measures
the phrases alone.
"""

import argparse
import asyncio
import json
import tempfile
from collections import Counter
from datetime import datetime
from functools import partial
from pathlib import Path
from zoneinfo import ZoneInfo

from agents.classifier.vectors import foresee
from agents.model.draft import Draft
from constellation import turns
from constellation.config import load_settings
from constellation.home import Home
from constellation.logs import configure_logs
from constellation.simulate.simulation import Simulation
from constellation.surroundings import Surroundings
from memory import inbox

ZONE = "America/New_York"
AT = datetime(2027, 3, 2, 10, tzinfo=ZoneInfo(ZONE))


def turn(text, ctx):
    received = inbox.admit(ctx.session, "benchmark", "1", text, AT)
    return turns.outgoing(ctx, turns.handle(turns.begin(ctx), received, Draft()))


async def replies(texts):
    with tempfile.TemporaryDirectory() as folder:
        home = Home.at(folder)
        home.create()
        async with Simulation(home, load_settings(home), AT, lambda _: None) as simulation:
            await simulation.settle_in(Surroundings(ZONE, "en_US", None))
            runner, found = simulation.runtime.transactions, []
            for text in texts:
                known = await foresee(text, runner.preferences, runner.workshop)
                found.append(await runner.run(partial(turn, text), commit=False, known=known))
            return found


def score(cases, answers, options):
    total, right, harm = Counter(), Counter(), Counter()
    for case, reply in zip(cases, answers, strict=True):
        taken = next(iter(reply.intents), "none")
        wrote = case["intent"] == "none" and any(action.writes for action in reply.actions)
        trapped = not set(case.get("must_not", ())).isdisjoint(reply.intents)
        total[case["intent"]] += 1
        right[case["intent"]] += taken == case["intent"]
        harm.update(wrote=wrote, trapped=trapped, traps=bool(case.get("must_not")))
        if options.misses and (taken != case["intent"] or trapped or wrote):
            marks = " TRAP" * trapped + " WROTE" * wrote
            print(f"{case['intent']} taken for {taken}{marks}: {case['text']}")
    for intent, count in sorted(total.items()) if options.by_intent else ():
        print(f"{intent:<16} {right[intent]:>4} of {count}")
    return (
        f"{right.total() / total.total():.1%} of {total.total()} right; "
        f"{harm['trapped']} of {harm['traps']} traps violated; "
        f"{harm['wrote']} of {total['none']} out-of-scope messages wrote"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--misses", action="store_true", help="print each line that was missed")
    parser.add_argument("--by-intent", action="store_true", help="print each intent's score")
    options = parser.parse_args()
    configure_logs()
    for file in options.files:
        cases = [json.loads(line) for line in file.read_text("utf-8").splitlines() if line.strip()]
        answers = asyncio.run(replies([case["text"] for case in cases]))
        print(f"{file.name}: {score(cases, answers, options)}")


if __name__ == "__main__":
    main()
