"""How well a model picks operations, through the whole turn, each with a person who is new.

Usage: PATTERN_MODEL=NAME [PATTERN_MODEL_URL=URL] python benchmarks/conversation.py [--all]

The situations are in conversation.toml. It prints those that failed, or with --all every one.
A hosted model's key comes from the provider's usual variable. With no model set, it scores the
no-model path, which is the mark to beat.
"""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

AT = "2027-03-02T10:00"
NEW = {"at": AT, "new": {"zone": "Europe/London", "locale": "en_GB"}}
# An agent may always make a note for itself, or write to another.
ALWAYS_ALLOWED = ("recall.insert", "block.", "send_message")


def play(situations):
    """Each one's reply, and what was spent on it."""
    script, ends = [], []
    for situation in situations:
        said = [*situation.get("before", []), situation["say"]]
        script += [NEW, *({"at": AT, "say": text} for text in said), {"at": AT, "call": "usage"}]
        ends.append(len(script))
    command = [sys.executable, "-c", "from constellation.cli import main; main()"]
    done = subprocess.run(
        [*command, "simulate", "-", "--json"],
        input="\n".join(map(json.dumps, script)),
        stdout=subprocess.PIPE,
        text=True,
    )
    if done.returncode:
        sys.exit(done.returncode)
    events = {(e["line"], e["kind"]): e for e in map(json.loads, done.stdout.splitlines())}
    return [(events[end - 1, "reply"], events[end, "result"]["result"]["items"]) for end in ends]


def faults_in(situation, reply):
    ran = {action["op"] for action in reply["actions"]}
    wanted = [call.split("|") for call in situation.get("calls", [])]
    allowed = (*ALWAYS_ALLOWED, *situation.get("may", []), *(op for ops in wanted for op in ops))
    faults = [f"no {' or '.join(ops)}" for ops in wanted if ran.isdisjoint(ops)]
    # An operation may run others, so only one that ran with none of the wanted is astray.
    if faults or not wanted:
        written = (action["op"] for action in reply["actions"] if action["writes"])
        faults += [f"wrote with {op}" for op in written if not op.startswith(allowed)]
    if situation.get("holds", "").lower() not in json.dumps(reply).lower():
        faults.append(f"no {situation['holds']!r}")
    if situation.get("asks") and "Shall I go ahead" not in reply["text"]:
        faults.append("didn't ask first")
    if "Conversation is limited" in reply["text"]:
        faults.append("the model failed")
    return faults


def main():
    situations = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())["situation"]
    passed, spent, unasked = 0, [], 0
    for situation, (reply, items) in zip(situations, play(situations), strict=True):
        faults = faults_in(situation, reply)
        passed, spent, unasked = passed + (not faults), spent + items, unasked + (not items)
        if faults or "--all" in sys.argv:
            print(f"{'; '.join(faults) or 'passed'}\n  > {situation['say']}")
            print(f"  {reply['agent']}: " + reply["text"].replace("\n", "\n    "))
    requests = sum(item["requests"] for item in spent)
    tokens = sum(item["input_tokens"] + item["output_tokens"] for item in spent)
    print(
        f"{os.environ.get('PATTERN_MODEL') or 'No model'}: {passed} of {len(situations)} passed; "
        f"{unasked} reached no model; {requests} requests, {tokens:,} tokens"
    )


if __name__ == "__main__":
    main()
