"""Kills the real daemon 200 times under traffic, with other faults between, and audits the result.

.venv/bin/python benchmarks/faults.py [--seed N] [--kills N] [--sabotage NAME] [--keep FOLDER]

Linux only. It takes about 15 minutes, mostly in waiting, and exits with 1 if any check fails.
`--sabotage` breaks the daemon on purpose, to show that a check can. The harness is tests/faults.
"""

import argparse
import asyncio
import pickle
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.faults import audit, storm
from tests.faults.ledger import Ledger
from tests.faults.repeats import repeats
from tests.faults.sabotage import SABOTAGE

EXAMPLES = 3


def show(title: str, counts: Mapping[str, int]) -> None:
    print(f"\n{title}")
    for name, count in counts.items():
        print(f"{count:7}  {name}")


def report(ledger: Ledger, failures: Mapping[str, list[str]]) -> None:
    show("Faults", Counter(fault.kind for fault in ledger.faults))
    show("Along the way", dict(sorted(ledger.tally.items())))
    confirmed = audit.confirmed(ledger)
    refused = [request for request in ledger.requests if request.is_refused]
    show(
        "Requests",
        {
            "sent": len(ledger.requests),
            "confirmed": len(confirmed),
            **Counter(f"  {request.kind}" for request in confirmed),
            **Counter(f"  by {request.channel}" for request in confirmed),
            "refused for a full disk": len(refused),
            "  carried out later all the same, and confirmed": sum(r.is_refused for r in confirmed),
            "set aside after three kills, and said so": len(ledger.words_in("set aside")),
        },
    )
    rings = sum(len(each.words) for each in ledger.deliveries if each.kind == "ring")
    again = Counter(f"{r.again.kind}: {r.cause or 'UNEXPLAINED'}" for r in repeats(ledger))
    show(f"Seen again, among {rings} rings and the confirmations", dict(sorted(again.items())))
    show("Checks", {words: len(failures.get(name, [])) for name, words in audit.CHECKS.items()})
    for name, particulars in failures.items():
        print(f"\n{name}:", *particulars[:EXAMPLES], sep="\n  ")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--sabotage", choices=SABOTAGE)
    parser.add_argument("--keep", type=Path, help="a new folder, for the home and the ledger")
    options = parser.parse_args()
    began = time.monotonic()

    def on_kill(left: int) -> None:
        if left % 10 == 0:
            print(f"{left} kills to go, after {time.monotonic() - began:.0f} s", file=sys.stderr)

    with tempfile.TemporaryDirectory() as scratch:
        if options.keep:
            options.keep.mkdir(parents=True)
        folder = (options.keep or Path(scratch)).resolve()
        ledger, database = asyncio.run(
            storm.run(
                folder, options.seed, options.kills, sabotage=options.sabotage, on_kill=on_kill
            )
        )
        (folder / "ledger.pickle").write_bytes(pickle.dumps(ledger))
        failures = audit.audit(ledger, database)
    print(f"Seed {options.seed}, {time.monotonic() - began:.0f} s")
    report(ledger, failures)
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
