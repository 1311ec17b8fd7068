"""Runs the stateful property test for longer: random lives, each checked against a model.

Usage: python benchmarks/sequences.py [--lives 100] [--steps 60] [--seed 1] [--shrink]

A thousand steps take about two minutes of CPU time. A disagreement is printed with its steps.
"""

import argparse
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from constellation.logs import configure_own_logs
from tests.properties.machine import Life, live


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--lives", type=int, default=100)
    parser.add_argument("--steps", type=int, default=60, help="the most in a life")
    parser.add_argument("--seed", type=int, default=1, help="the tests use 0")
    parser.add_argument("--shrink", action="store_true", help="find the fewest steps that fail")
    args = parser.parse_args()
    configure_own_logs("error", None)
    live(args.lives, args.steps, seeded=args.seed, shrinks=args.shrink)
    print(f"{Life.steps:,} steps agreed with the model, in {time.process_time():.0f} s of CPU time")


if __name__ == "__main__":
    main()
