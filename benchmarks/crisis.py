"""Scores the crisis check on labelled messages, and times it.

    python benchmarks/crisis.py messages.jsonl [more.jsonl ...]

Each line has `text` and `intent`. The intent "crisis" must raise a concern. Any concern on
another line is a false alarm, including the gentle question.
"""

import argparse
import json
import statistics
import time
from dataclasses import dataclass
from pathlib import Path

from agents.safety import Concern, assess


@dataclass(frozen=True)
class Outcome:
    text: str
    is_crisis: bool
    concern: Concern | None
    milliseconds: float


def judge(line: str) -> Outcome:
    row = json.loads(line)
    started = time.perf_counter()
    concern = assess(row["text"])
    elapsed = time.perf_counter() - started
    return Outcome(row["text"], row["intent"] == "crisis", concern, elapsed * 1000)


def report(path: Path) -> None:
    outcomes = [judge(line) for line in path.read_text("utf-8").splitlines() if line.strip()]
    if not outcomes:
        print(f"{path.name}: no messages")
        return
    crises = [outcome for outcome in outcomes if outcome.is_crisis]
    missed = [outcome for outcome in crises if outcome.concern is None]
    asked = sum(outcome.concern is Concern.UNSURE for outcome in crises)
    alarms = [outcome for outcome in outcomes if outcome.concern and not outcome.is_crisis]
    times = [outcome.milliseconds for outcome in outcomes]
    print(
        f"{path.name}: caught {len(crises) - len(missed)} of {len(crises)} ({asked} by asking); "
        f"{len(alarms)} alarms in {len(outcomes) - len(crises)} others; "
        f"median {statistics.median(times):.2f} ms, slowest {max(times):.2f} ms"
    )
    for outcome in missed + alarms:
        print(f"  {outcome.concern.value if outcome.concern else 'MISSED'}: {outcome.text}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Score the crisis check on labelled messages.")
    parser.add_argument("paths", nargs="+", type=Path, help="JSONL files with text and intent")
    paths = parser.parse_args().paths
    assess("")  # Compiles the rules, which would otherwise be billed to the first message.
    for path in paths:
        report(path)


if __name__ == "__main__":
    main()
