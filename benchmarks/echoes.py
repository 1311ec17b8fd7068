"""How well echoes are found: each person's messages go through the whole turn, with no model.

Usage: python benchmarks/echoes.py [FILE.jsonl] [--show] [--sweep]

Each line has `person`, `at`, `text` and `pattern` (a label, or null). The default file is
people/echoes.jsonl, which is model-written and model-labelled, and was used for tuning.
A group that spans three days is found. It is right if one label is its majority and is on three
of its days, and each label counts once. The two baselines cluster every message as it is.
"""

import argparse
import asyncio
import json
import tempfile
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import numpy as np

from agents.classifier.training import embed
from constellation.config import Settings
from constellation.home import Home
from constellation.logs import configure_logs
from constellation.simulate.simulation import Simulation
from memory.clustering import joined, netted, unit
from tools.patterns import echoes, themes
from tools.patterns.lens import Lens
from tools.patterns.settings import Thresholds
from tools.patterns.telling import is_observation


async def through_the_turn(rows):
    """The clock jumps from message to message, since the ticks between would take minutes."""
    with tempfile.TemporaryDirectory() as folder:
        home = Home.at(folder)
        home.create()
        times = [datetime.fromisoformat(row["at"]).replace(tzinfo=UTC) for row in rows]
        settings = Settings(zone="UTC", locale="en_US")
        async with Simulation(home, settings, times[0], lambda _: None) as simulation:
            for at, row in zip(times, rows, strict=True):
                simulation.clock.instant = at
                await simulation.say(row["text"])
            listed = await simulation.call("pattern.list", {})
    by_time = {(row["at"][:16], row["text"].strip()): row for row in rows}
    return [
        [by_time[e["at"][:16], e["text"]] | {"as": found["text"]} for e in found["evidence"]]
        for found in listed.actions[0].result["patterns"]
        if found["source"] == "echo"
    ]


def embedded(texts):
    return unit(np.array(embed(texts), dtype=np.float32))


def days_of(rows):
    return [datetime.fromisoformat(row["at"]).toordinal() for row in rows]


def single_threshold(rows, similarity):
    groups = {tuple(np.flatnonzero(row >= 0.78)) for row in similarity}
    return [[rows[i] for i in g] for g in groups if not any(set(g) < set(o) for o in groups)]


def original_pair(rows, similarity):
    candidates = [[item] for item in netted(similarity, days_of(rows), 0.65)]
    return [[rows[i] for i in group] for group in joined(similarity, candidates, 0.72)]


def label_of(group):
    [(label, times)] = Counter(row["pattern"] for row in group).most_common(1)
    days = set(days_of([row for row in group if row["pattern"] == label]))
    return label if times * 2 > len(group) and len(days) >= 3 else None


def score(people, found):
    found = [[group for group in groups if len(set(days_of(group))) >= 3] for groups in found]
    right = sum(len(set(map(label_of, groups)) - {None}) for groups in found)
    wanted = sum(len({row["pattern"] for row in rows} - {None}) for rows in people)
    total = sum(map(len, found))
    return (
        f"precision {right / max(1, total):.2f}  recall {right / wanted:.2f}  "
        f"F1 {2 * right / (total + wanted):.2f}  ({right} right of {total}; {wanted} to find)"
    )


def held_out(rows, lens, vectors):
    """A lens that was fitted without the theme nearest to each of this person's habits."""
    examples, gone = themes.examples(), set()
    for label in {row["pattern"] for row in rows} - {None}:
        tellings = embedded([row["text"] for row in rows if row["pattern"] == label])
        gone.add(lens.themes[lens.likeness(tellings.mean(axis=0)).argmax()])
    fewer = replace(examples, themes=tuple(each for each in examples.themes if each not in gone))
    return Lens.fitted(fewer, np.array([vectors[text] for text in fewer.texts]))


def clustered(rows, lens, link):
    texts, thresholds = [row["text"] for row in rows], Thresholds(link=link)
    found = echoes.find(texts, embedded(texts), days_of(rows), [], lens, thresholds, 3)
    return [[rows[item] for item in echo.members] for echo in found]


def sweep(people):
    """Clustering alone, which is quicker, on the messages whose words make them observations."""
    examples = themes.examples()
    vectors = embedded(examples.texts)
    whole, by_text = Lens.fitted(examples, vectors), dict(zip(examples.texts, vectors, strict=True))
    kept = [
        [r for r in rows if is_observation(r["text"], ["handled"] * (len(r["text"].split()) < 5))]
        for rows in people
    ]
    for name, lenses in (
        ("all themes", [whole] * len(people)),
        ("theirs held out", [held_out(rows, whole, by_text) for rows in people]),
    ):
        for link in (0.09, 0.12, 0.15, 0.18, 0.21):
            found = [clustered(rows, lens, link) for rows, lens in zip(kept, lenses, strict=True)]
            print(f"{f'{name}, link {link}':<26}", score(people, found))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    own = Path(__file__).with_name("people") / "echoes.jsonl"
    parser.add_argument("file", type=Path, nargs="?", default=own)
    parser.add_argument("--show", action="store_true", help="print each group that was found")
    parser.add_argument("--sweep", action="store_true", help="try other thresholds instead")
    options = parser.parse_args()
    configure_logs()
    by_name = defaultdict(list)
    for row in map(json.loads, filter(None, options.file.read_text().splitlines())):
        by_name[row["person"]].append(row)
    people = [sorted(rows, key=lambda row: row["at"]) for rows in by_name.values()]
    if options.sweep:
        sweep(people)
        return
    found = [asyncio.run(through_the_turn(rows)) for rows in people]
    for group in (group for groups in found for group in groups if options.show):
        print(f"{label_of(group) or 'WRONG'}: {group[0]['as']}")
        print(*(f"    {row['pattern']}: {row['text']}" for row in group), sep="\n")
    print(f"{'Pattern':<26}", score(people, found))
    vectors = [embedded([row["text"] for row in rows]) for rows in people]
    for name, method in (
        ("One threshold, 0.78", single_threshold),
        ("0.65, then 0.72", original_pair),
    ):
        groups = [method(rows, each @ each.T) for rows, each in zip(people, vectors, strict=True)]
        print(f"{name:<26}", score(people, groups))


if __name__ == "__main__":
    main()
