"""Score `find` on a file of sentences: how many it reads right, wrong, or not at all.

Each line is JSON: {"text": ..., "now": local ISO time, "accept": [local ISO times or dates]}.
Times are compared to the minute, and a date matches any time on that day.
"""

import argparse
import json
import statistics
import time as stopwatch
from collections import Counter
from datetime import datetime, time
from pathlib import Path
from zoneinfo import ZoneInfo

from tools.when import Frame, ImpossibleTime, find

ZONE = ZoneInfo("UTC")


def answer(text: str, now: str) -> str | None:
    frame = Frame(datetime.fromisoformat(now).replace(tzinfo=ZONE), ZONE, day_starts=time(0))
    try:
        when = find(text, frame)
    except ImpossibleTime:
        return None
    found = when and (when.at or when.day)
    return found.isoformat()[:16] if found else None


def verdict(found: str | None, accepted: list[str]) -> str:
    if found is None:
        return "no answer"
    return "right" if any(found.startswith(value[:16]) for value in accepted) else "wrong"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sentences", type=Path, help="a JSONL file")
    parser.add_argument("--misses", action="store_true", help="show each line that isn't right")
    arguments = parser.parse_args()
    lines = arguments.sentences.read_text(encoding="utf-8").splitlines()
    cases = [json.loads(line) for line in lines if line.strip()]

    verdicts: Counter[str] = Counter()
    milliseconds = []
    for case in cases:
        started = stopwatch.perf_counter()
        found = answer(case["text"], case["now"])
        milliseconds.append(1000 * (stopwatch.perf_counter() - started))
        result = verdict(found, case["accept"])
        verdicts[result] += 1
        if arguments.misses and result != "right":
            print(f"{result}: {case['text']!r} at {case['now']}: {found}, not {case['accept']}")

    for result in ("right", "wrong", "no answer"):
        print(f"{result:<10}{verdicts[result]:>5}{verdicts[result] / len(cases):>8.1%}")
    p95 = sorted(milliseconds)[int(0.95 * len(cases))]
    print(f"per sentence: median {statistics.median(milliseconds):.2f} ms, p95 {p95:.2f} ms")


if __name__ == "__main__":
    main()
