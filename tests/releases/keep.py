"""Keeps what today's code stores and offers, for every later release to be tested against.

Run as `python -m tests.releases.keep`. It writes the folder named after the newest format.
"""

import gzip
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from constellation import migrations
from tests.providers import Provider
from tests.releases.surface import offered

HERE = Path(__file__).parent
# The last moment of the kept home, after all of `life.jsonl`.
END = "2027-03-03T11:00"
QUESTIONS = [
    ("task.list", {}),
    ("reminder.list", {}),
    ("recall.list", {}),
    ("block.show", {"label": "active_context"}),
    ("block.history", {"label": "active_context"}),
    ("pattern.list", {}),
    ("invoice.list", {}),
]
CALENDAR = """BEGIN:VCALENDAR
VERSION:2.0
PRODID:-//example//EN
BEGIN:VEVENT
UID:review@example.org
DTSTART;TZID=Europe/London:20270308T140000
DTEND;TZID=Europe/London:20270308T150000
RRULE:FREQ=WEEKLY;COUNT=3
SUMMARY:Design review
END:VEVENT
END:VCALENDAR
"""
CONFIG = 'zone = "Europe/London"\nlocale = "en_GB"\n\n[calendars]\nwork = "work.ics"\n'


def run(home, *args, lines=(), **variables):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("PATTERN_")}
    return subprocess.run(
        [Path(sys.executable).with_name("pattern"), *args],
        input="".join(f"{json.dumps(line)}\n" for line in lines),
        env=inherited | {"PATTERN_HOME": str(home)} | variables,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout


def play(home, lines, **variables):
    printed = run(home, "simulate", "-", "--json", "--home", home, lines=lines, **variables)
    return [json.loads(line) for line in printed.splitlines()]


def live(home):
    home.mkdir()
    (home / "work.ics").write_text(CALENDAR)
    (home / "config.toml").write_text(CONFIG)
    life = [json.loads(line) for line in (HERE / "life.jsonl").read_text().splitlines()]
    *days, last = life
    play(home, days)
    provider = Provider()
    provider.script = lambda _: "They do like a bit of shade."
    talk = {"at": days[-1]["at"], "say": "i wonder why ferns are so fussy"}
    play(home, [talk], PATTERN_MODEL="scripted", PATTERN_MODEL_URL=f"{provider.url}/v1")
    provider.stop()
    play(home, [last, {"at": END}])


def answers(home):
    asked = [{"at": END, "call": op, "args": args} for op, args in QUESTIONS]
    results = [each["result"] for each in play(home, asked) if each["kind"] == "result"]
    return [line | {"result": result} for line, result in zip(asked, results, strict=True)]


def keep(folder):
    folder.mkdir()
    with TemporaryDirectory() as scratch:
        home = Path(scratch) / "home"
        live(home)
        with closing(sqlite3.connect(home / "pattern.db")) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        run(home, "export", home / "export.json")
        for name in ("pattern.db", "export.json"):
            stored = (home / name).read_bytes()
            assert scratch.encode() not in stored
            (folder / f"{name}.gz").write_bytes(gzip.compress(stored, mtime=0))
        # Last, since looking at a list changes what "the second one" means.
        write_lines(folder / "answers.jsonl", answers(home))
    write_lines(folder / "surface.jsonl", offered().items())
    shutil.copy(HERE / "every_setting.toml", folder / "config.toml")


def write_lines(path, items):
    path.write_text("".join(f"{json.dumps(item, ensure_ascii=False)}\n" for item in items))


if __name__ == "__main__":
    keep(HERE / migrations.formats()[-1])
