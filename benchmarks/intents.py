"""How messages are understood, through the whole turn, each by a person who is new.

Usage: python benchmarks/intents.py FILE.jsonl [--misses]

Each line has `text`, `intent` ("none" for no request) and, optionally, `must_not`: intents that
it would be harmful to take the message for.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

AT = "2027-03-02T10:00"
NEW = {"at": AT, "new": {"zone": "America/New_York", "locale": "en_US"}}


def replies(texts):
    script = "\n".join(json.dumps(s) for text in texts for s in (NEW, {"at": AT, "say": text}))
    command = [Path(sys.executable).with_name("pattern"), "simulate", "-", "--json"]
    played = subprocess.run(command, input=script, text=True, capture_output=True, check=True)
    return [e for e in map(json.loads, played.stdout.splitlines()) if e["kind"] == "reply"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--misses", action="store_true", help="print each line that was missed")
    options = parser.parse_args()
    cases = [json.loads(line) for line in options.file.read_text().splitlines()]
    total, right, harm = Counter(), Counter(), Counter()
    for case, reply in zip(cases, replies([case["text"] for case in cases]), strict=True):
        taken = next(iter(reply["intents"]), "none")
        wrote = case["intent"] == "none" and any(action["writes"] for action in reply["actions"])
        trapped = not set(case.get("must_not", ())).isdisjoint(reply["intents"])
        total[case["intent"]] += 1
        right[case["intent"]] += taken == case["intent"]
        harm.update(wrote=wrote, trapped=trapped)
        if options.misses and (taken != case["intent"] or trapped):
            print(f"{case['intent']} taken for {taken}: {case['text']}")
    for intent, count in sorted(total.items()):
        print(f"{intent:<16} {right[intent]:>4} of {count}")
    print(f"right: {right.total() / total.total():.1%} of {total.total()}")
    print(f"wrote on no request: {harm['wrote']}; traps sprung: {harm['trapped']}")


if __name__ == "__main__":
    main()
