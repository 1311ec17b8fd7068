"""Reads a folder, and ranks its shapes by how many files they recur in.

Run as a program, it prints the surveys as JSON, which keeps tree-sitter out of the daemon.
"""

import json
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from tools.code import categories
from tools.code.credentials import holds_secret
from tools.code.habits import Habit, Survey
from tools.code.languages import BY_SUFFIX
from tools.code.sightings import Sighting, read
from tools.code.sources import source_files

# Starting a worker costs about as much as reading this many files.
FILES_PER_WORKER, MOST_WORKERS = 100, 8
# With fewer files than this, little can recur, so a shape that is in one file is kept too.
FEW_FILES = 10
# What a file with the shape counts for. Every program calls things, so a call says the least.
WEIGHTS = {"handler": 2.0, "guard": 1.5, "loop": 4.0, "scope": 1.5, "call": 0.3, "function": 0.7}
# Each habit taken lowers the next of its role and of its category, so no one kind fills a library.
CROWDING = 0.85


def files_by_language(root: Path) -> dict[str, list[Path]]:
    found: dict[str, list[Path]] = {}
    for path in sorted(source_files(root)):
        found.setdefault(BY_SUFFIX[path.suffix.lower()].name, []).append(path)
    return dict(sorted(found.items()))


def survey(
    root: Path,
    language: str,
    files: list[Path],
    most: int,
    *,
    workers: int = min(os.cpu_count() or 1, MOST_WORKERS),
    advance: Callable[[int], object] = int,
) -> Survey:
    fates: Counter[str] = Counter()
    shapes: dict[tuple[str, str], list[Sighting]] = {}
    for fate, sightings in _read_all(root, files, min(workers, len(files) // FILES_PER_WORKER)):
        fates[fate] += 1
        for each in sightings:
            shapes.setdefault((each.role, each.name), []).append(each)
        advance(1)
    least = 1 if len(files) < FEW_FILES else 2
    candidates = [
        (role, habit)
        for (role, _), seen in sorted(shapes.items())
        if len(seen) >= least and (habit := _habit(language, seen))
    ]
    return Survey(language, _best(candidates, most), dict(sorted(fates.items())))


def _read_all(root: Path, files: list[Path], workers: int) -> Iterator[tuple[str, list[Sighting]]]:
    if workers < 2:
        yield from map(partial(read, root), files)
        return
    pool = ProcessPoolExecutor(workers, get_context("spawn"))
    try:
        yield from pool.map(partial(read, root), files, chunksize=8)
    finally:
        pool.shutdown(cancel_futures=True)


def _habit(language: str, seen: list[Sighting]) -> Habit | None:
    """The example is a short one with no secret, written as the most files write it."""
    outlines = Counter(each.outline for each in seen)
    share = sum(each.in_tests for each in seen) / len(seen)

    def flaws(each: Sighting) -> tuple[float, str]:
        is_stray = each.in_tests != (share > 0.8)
        return each.awkwardness + 10 * is_stray - min(outlines[each.outline], 4), each.place

    best = next((s for s in sorted(seen, key=flaws) if not holds_secret(s.snippet)), None)
    if best is None:
        return None
    category, confidence = categories.by_syntax(best.role, best.name, best.snippet, share)
    return Habit(language, best.name, category, confidence, best.snippet, best.place, len(seen))


def _best(candidates: list[tuple[str, Habit]], most: int) -> list[Habit]:
    taken: Counter[str] = Counter()
    chosen: list[Habit] = []

    def worth(candidate: tuple[str, Habit]) -> tuple[bool, float]:
        role, habit = candidate
        crowding = CROWDING ** (taken[role] + taken[habit.category])
        return habit.files > 1, habit.files * WEIGHTS.get(role, 1.0) * crowding

    while candidates and len(chosen) < most:
        role, best = max(candidates, key=worth)
        chosen.append(best)
        taken.update([role, best.category])
        candidates = [
            c for c in candidates if best.snippet != c[1].snippet and best.name != c[1].name
        ]
    return sorted(chosen, key=lambda habit: (-habit.files, habit.name))


if __name__ == "__main__":
    folder, limit, *wanted = sys.argv[1:]
    found = files_by_language(Path(folder))
    surveys = [survey(Path(folder), x, found.get(x, []), int(limit), workers=1) for x in wanted]
    json.dump([asdict(each) for each in surveys], sys.stdout)
