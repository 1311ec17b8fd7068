"""Pattern beside mem0: how much of a question's evidence a search finds, and how fast.

Both have the same embedder and no model. A time is that of one call inside the process, the
question's embedding included. For Pattern, that is the whole `search` operation with its commit.
"""

import asyncio
import json
import os
import subprocess
import time
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import mean, median

from benchmarks.beside import installs
from benchmarks.beside.loopback import Loopback
from benchmarks.beside.ratios import Target, heading, row
from benchmarks.recall import DEPTHS, read_lines
from constellation.config import Settings
from constellation.home import Home
from constellation.logs import configure_logs
from constellation.simulate.simulation import Simulation
from memory.embedders.minilm import cache_folder

MORE = Target("ahead", 1, more_is_better=True)
SOONER = Target("ahead", 1)
# The LoCoMo conversations that Pattern's ranking was tuned on. mem0's wasn't.
TUNED_ON = ("conv-26", "conv-30", "conv-41")
SET_UPS = {"as installed": False, "with spaCy and BM25": True}


@dataclass(frozen=True)
class Answer:
    conversation: str
    evidence: set[str]
    hits: list[str]
    seconds: float

    def recall(self, depth: int) -> float:
        return len(self.evidence.intersection(self.hits[:depth])) / len(self.evidence)


def compare(folder: Path, scratch: Path, loopback: Loopback, data: Path, names: list[str]) -> None:
    programs = installs.environment(folder / "mem0", installs.MEM0, *installs.MEM0_EXTRAS)
    english = installs.spacy_model(folder / "spacy-model")
    print(f"\n{installs.MEM0}; {installs.embedder()}")
    if not english:
        print("mem0 with its extras is left out: getting spaCy's English model takes micromamba.")
    imports = ":".join(map(str, filter(None, [Path(__file__).parents[2], english])))

    def mem0(home: Path, job: dict) -> list[tuple[list[str], float]]:
        done = subprocess.run(
            [programs / "python", "-P", "-Wignore", Path(__file__).with_name("mem0_side.py")],
            input=json.dumps(job),
            env=loopback.variables(home) | {"PYTHONPATH": imports, "ORT_DISABLE_TELEMETRY": "1"},
            cwd=home,
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        )
        return json.loads(done.stdout)

    configure_logs()
    # Pattern searches in this process, which is held to loopback like the others.
    os.environ.update(loopback.proxies)
    answers: dict[str, list[Answer]] = defaultdict(list)
    for name in names:
        notes = read_lines(data / f"{name}.notes.jsonl")
        questions = read_lines(data / f"{name}.questions.jsonl")
        found = {"Pattern": asyncio.run(_pattern(Home.at(scratch / name), notes, questions))}
        job = {"notes": notes, "questions": questions, "depth": max(DEPTHS)}
        job |= {"embedder": str(cache_folder()), "vectors": str(scratch / f"{name}.json")}
        job |= {"model": loopback.model.openai["url"]}
        for set_up, extras in SET_UPS.items():
            if english or not extras:
                found[set_up] = mem0(scratch / f"{name}-{extras}", job | {"extras": extras})
        for side, results in found.items():
            for question, result in zip(questions, results, strict=True):
                answers[side].append(Answer(name, set(question["evidence"]), *result))
    ours = answers.pop("Pattern")
    for set_up, theirs in answers.items():
        _report(set_up, ours, theirs)


async def _pattern(
    home: Home, notes: list[dict], questions: list[dict]
) -> list[tuple[list[str], float]]:
    def at(note: dict) -> datetime:
        return datetime.fromisoformat(note["at"]).replace(tzinfo=UTC)

    home.create()
    label, answers = {}, []
    async with Simulation(home, Settings(zone="UTC"), at(notes[0]), lambda _: None) as simulation:
        for note in notes:
            await simulation.advance(at(note))
            kept = await simulation.call("recall.insert", {"text": note["text"]})
            label[kept.actions[0].result["id"]] = note["id"]
        await simulation.advance(at(notes[-1]) + timedelta(days=1))
        await simulation.call("search", {"query": questions[0]["q"]})
        # That search embedded the notes. From here on it works as in a daemon.
        indexing = asyncio.create_task(simulation.runtime.indexer.keep())
        for question in questions:
            began = time.perf_counter()
            found = await simulation.runtime.call("search", {"query": question["q"]})
            seconds = time.perf_counter() - began
            answers.append(([label[hit["id"]] for hit in found.actions[0].result["hits"]], seconds))
        indexing.cancel()
    return answers


def _report(set_up: str, *sides: list[Answer]) -> None:
    heading(f"Search, beside mem0 {set_up}", "mem0")
    unseen = [[a for a in side if a.conversation not in TUNED_ON] for side in sides]
    groups = {f"all {len(sides[0])} questions": sides}
    if 0 < len(unseen[0]) < len(sides[0]):
        groups[f"the {len(unseen[0])} not tuned on"] = unseen
    for name, group in groups.items():
        for depth in DEPTHS:
            shares = [mean(answer.recall(depth) for answer in side) for side in group]
            row(f"evidence in the top {depth}, {name}", *shares, MORE, digits=3)
    times = [median(answer.seconds for answer in side) * 1000 for side in sides]
    row("median time, ms", *times, SOONER, digits=1)
