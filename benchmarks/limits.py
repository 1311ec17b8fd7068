"""Tries each limit at it, one past it and far past it, under caps on memory and processor time.

Usage: limits.py [WORD ...], for the trials whose names hold one of the words. Linux only.

At a limit, the input must work. Past it, the answer must name the cause, come quickly, and leave
what the home held as it was. Each try is a process of its own, forked after the imports, so its
memory includes them and its time doesn't. It exits with 1 if any try fails.
"""

import os
import re
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from importlib import import_module
from pathlib import Path

from limit_trials.trial import TRIALS, Trial, home, pattern
from limit_trials.words import TOO_LONG

from constellation import turns
from memory.columns import Undoable
from memory.driver import sqlite
from tools.registry import load_features

# For each process: what a small server has.
MEMORY_BYTES = 2**30
CPU_SECONDS = 300
QUICK_SECONDS = 10
# Only a try that hangs waits this long.
WALL_SECONDS = 1800


def in_child(work: Callable[[], object]) -> tuple[int, resource.struct_rusage]:
    sys.stdout.flush()
    if not (pid := os.fork()):
        try:
            work()
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        sys.stdout.flush()
        os._exit(0)
    _, status, usage = os.wait4(pid, 0)
    return os.waitstatus_to_exitcode(status), usage


def held() -> list[object]:
    """All that the person relies on, and whether the file is sound."""
    tables = sorted({kind.__tablename__ for kind in Undoable.__subclasses__()})
    with closing(sqlite.connect(str(home().database))) as db:
        rows = [db.execute(f"SELECT * FROM {name}").fetchall() for name in [*tables, "entries"]]
        return [*rows, db.execute("PRAGMA quick_check").fetchall()]


def attempt(trial: Trial, size: int, folder: Path) -> None:
    shutil.copytree(folder.parent / "seed", folder)
    os.chdir(folder)
    act, is_past = trial.stage(size), size > trial.limit
    before = held()
    seconds = trial.refusal_seconds or QUICK_SECONDS if is_past else CPU_SECONDS

    def capped() -> None:
        os.setpgid(0, 0)
        Path("group").write_text(str(os.getpid()))
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        signal.alarm(WALL_SECONDS)
        Path("said").write_text(act())

    status, usage = in_child(capped)
    if status:
        with suppress(ProcessLookupError):
            os.killpg(int(Path("group").read_text()), signal.SIGKILL)
    said, cpu = "" if status else Path("said").read_text(), usage.ru_utime + usage.ru_stime
    fault = None
    if status or cpu > seconds:
        fault = f"it ended with {status}, under a cap of {seconds} s"
    elif not re.search(f"{trial.refusal}|{TOO_LONG}" if is_past else trial.works, said):
        fault = f"it said {said[-250:]!r}"
    elif is_past and held() != before:
        fault = "it changed what the home held"
    verdict = f"FAILED: {fault}" if fault else "past" if is_past else "works"
    print(f"{trial.name:<44}{size:>15,}{cpu:>7.1f} s{usage.ru_maxrss >> 10:>6} MB  {verdict}")
    if fault:
        sys.stdout.flush()
        os._exit(1)


def seed(folder: Path) -> None:
    folder.mkdir()
    os.chdir(folder)
    for text in ("remind me to pay rent in 30 days", "add buy stamps", "remember the code is 4471"):
        pattern("say", text)
    home().config_file.write_text("desktop_notifications = false\n")


def main() -> None:
    for name in [name for name in os.environ if name.startswith("PATTERN_")]:
        del os.environ[name]
    os.environ |= {"PATTERN_HOME": "home", "PATTERN_EMBEDDER": "off", "PATTERN_ZONE": "UTC"}
    os.environ |= {"PATTERN_LOCALE": "en_GB", "no_proxy": "127.0.0.1"}
    sys.path.append(str(Path(__file__).parents[1]))  # for the fake of Discord, in tests/
    for module in ("words", "files", "calendars", "connections"):
        import_module(f"limit_trials.{module}")
    load_features()
    turns.warm_up()
    chosen = [t for t in TRIALS if any(word in t.name for word in sys.argv[1:] or [""])]
    tries = [(trial, size) for trial in chosen for size in trial.sizes]
    failures = 0
    with tempfile.TemporaryDirectory() as top:
        seed(Path(top, "seed"))
        for trial, size in tries:
            failures += bool(in_child(partial(attempt, trial, size, Path(top, "try")))[0])
            subprocess.run(["rm", "-rf", Path(top, "try")], check=True)
    spent = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(
        f"{len(chosen)} trials, {len(tries)} tries, {failures} failed, "
        f"in {spent.ru_utime + spent.ru_stime:.0f} s of processor time."
    )
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
