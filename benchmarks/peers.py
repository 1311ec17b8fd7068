"""Measures Pattern beside nanobot and mem0, in one run. Linux only, since it reads /proc.

    python -m benchmarks.peers FOLDER [RECALL [NAME ...]]

Each peer is installed under FOLDER, in an environment of its own, which takes three minutes the
first time. After that no peer reaches past loopback. RECALL and the names are as for `recall.py`,
and without them mem0 is left out. It takes about three minutes for nanobot, and four for mem0.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from benchmarks.beside import searching, talking
from benchmarks.beside.loopback import Loopback


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("recall", type=Path, nargs="?")
    parser.add_argument("names", nargs="*")
    parser.add_argument("--runs", type=int, default=5, help="of each timing; 0 leaves nanobot out")
    given = parser.parse_args()
    names = given.names
    if given.recall and not names:
        names = sorted(path.name.split(".")[0] for path in given.recall.glob("*.notes.jsonl"))
        if not names:
            parser.error(f"{given.recall} has no *.notes.jsonl")
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}, Python {sys.version.split()[0]}")
    with tempfile.TemporaryDirectory() as scratch, Loopback() as loopback:
        if given.runs > 0:
            talking.compare(given.folder.absolute(), Path(scratch), loopback, given.runs)
        if given.recall:
            searching.compare(given.folder.absolute(), Path(scratch), loopback, given.recall, names)
        refused = ", ".join(f"{host} ({n} times)" for host, n in loopback.refused.items())
        print(f"\nAsked for through the proxy, and refused: {refused or 'nothing'}")


if __name__ == "__main__":
    main()
