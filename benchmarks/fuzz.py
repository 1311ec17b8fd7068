"""Fuzzes every reader of text for longer than the tests do, and prints each distinct fault.

Usage: python benchmarks/fuzz.py [--rounds 10] [--seed 1] [READER ...]

A round takes about 30 s of CPU time. It exits with 1 if it finds a fault.
"""

import argparse
import re
import sys
import time
from itertools import chain
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from constellation.logs import configure_own_logs
from tests.properties.fuzzing import crashes, home_in_use, slowdowns
from tests.properties.readers import READERS

LONG_INPUTS_A_ROUND = 10


def shortened(given):
    """With each long run written once, and its count."""
    text = given.decode("latin-1") if isinstance(given, bytes) else given
    return ascii(re.sub(r"(?s)(.{1,60}?)\1{9,}", _counted, text))[:400]


def _counted(run):
    return f"<{run[1]}*{len(run[0]) // len(run[1])}>"


def fuzz(name, seeds, embedder):
    reader, seen, started = READERS[name], set(), time.process_time()
    for seed in seeds:
        with home_in_use(embedder=embedder) as rig:
            odd = crashes(reader, rig, seed, reader.quick)
            for fault in chain(odd, slowdowns(reader, rig, seed, LONG_INPUTS_A_ROUND)):
                if (kind := fault.what.partition(": ")[0]) not in seen:
                    seen.add(kind)
                    print(f"  seed {seed}: {fault.what}\n    {shortened(fault.input)}", flush=True)
    odd, long = reader.quick * len(seeds), LONG_INPUTS_A_ROUND * len(seeds) * bool(reader.longest)
    cost = time.process_time() - started
    print(f"{name}: {odd:,} odd inputs, {long} long, {len(seen)} faults, {cost:.0f} s", flush=True)
    return len(seen)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("readers", nargs="*", metavar="READER", help=", ".join(READERS))
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1, help="of the first round; the tests use 0")
    parser.add_argument("--embedder", choices=["off", "default"], default="off")
    args = parser.parse_args()
    if unknown := set(args.readers) - set(READERS):
        parser.error(f"no reader is named {min(unknown)}")
    configure_own_logs("error", None)
    seeds = range(args.seed, args.seed + args.rounds)
    return int(sum(fuzz(name, seeds, args.embedder) for name in args.readers or READERS) > 0)


if __name__ == "__main__":
    sys.exit(main())
