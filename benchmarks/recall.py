"""Measures how much of the evidence for a question `search` finds, through `pattern simulate`.

    python benchmarks/recall.py FOLDER [NAME ...]

FOLDER holds NAME.notes.jsonl ({"id", "at", "text"}) and NAME.questions.jsonl ({"q", "evidence"}),
such as LoCoMo's conversations. Each is kept as one person's notes, and asked about a day later.
"""

import argparse
import json
import subprocess
import sys
from datetime import datetime, timedelta
from pathlib import Path
from statistics import mean

DEPTHS = (5, 10)


def read_lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def play(script: list[dict]) -> list[dict]:
    """The result of each call."""
    command = [sys.executable, "-c", "from constellation.cli import main; main()"]
    done = subprocess.run(
        [*command, "simulate", "--json", "-"],
        input="\n".join(map(json.dumps, script)),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return [json.loads(line)["result"] for line in done.stdout.splitlines()]


def recalls(folder: Path, name: str) -> list[list[float]]:
    """For each question, the share of its evidence within each depth."""
    notes = read_lines(folder / f"{name}.notes.jsonl")
    questions = read_lines(folder / f"{name}.questions.jsonl")
    later = (datetime.fromisoformat(notes[-1]["at"]) + timedelta(days=1)).isoformat()
    script = [{"at": notes[0]["at"], "new": {"zone": "UTC"}}]
    script += [{"at": n["at"], "call": "recall.insert", "args": {"text": n["text"]}} for n in notes]
    script += [{"at": later, "call": "search", "args": {"query": q["q"]}} for q in questions]
    results = play(script)
    label = {kept["id"]: note["id"] for note, kept in zip(notes, results, strict=False)}
    shares = []
    for question, found in zip(questions, results[len(notes) :], strict=True):
        evidence, hits = set(question["evidence"]), [label[hit["id"]] for hit in found["hits"]]
        shares.append([len(evidence.intersection(hits[:k])) / len(evidence) for k in DEPTHS])
    return shares


def report(name: str, shares: list[list[float]]) -> None:
    figures = (f"top {k}: {mean(row[i] for row in shares):.3f}" for i, k in enumerate(DEPTHS))
    print(f"{name:10} {len(shares):4} questions ", "  ".join(figures), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*")
    arguments = parser.parse_args()
    found = sorted(path.name.split(".")[0] for path in arguments.folder.glob("*.notes.jsonl"))
    everything = []
    for name in arguments.names or found or parser.error("the folder has no *.notes.jsonl"):
        shares = recalls(arguments.folder, name)
        report(name, shares)
        everything += shares
    report("all", everything)


if __name__ == "__main__":
    main()
