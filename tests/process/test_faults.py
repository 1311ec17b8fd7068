"""A short run of the fault harness, and proof that each of its checks can fail."""

import asyncio
import copy
import shutil
import sys
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest

from memory.driver import add_search, sqlite
from tests.faults import audit, ledger, storm

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's prlimit")

KILLS = 8


def test_nothing_is_lost_or_doubled_by_kills_suspends_clock_jumps_or_a_full_disk(tmp_path):
    kept, database = asyncio.run(storm.run(tmp_path, seed=1, kills=KILLS, faults_a_life=2))
    assert audit.audit(kept, database) == {}

    faults = [fault.kind for fault in kept.faults]
    assert faults.count(ledger.KILL) == KILLS
    assert {ledger.SUSPEND, ledger.FULL_DISK, ledger.CLOCK_AHEAD, ledger.CLOCK_BACK} <= set(faults)
    assert any(request.is_refused for request in kept.requests)
    assert {"terminal", "discord"} <= {request.channel for request in audit.confirmed(kept)}

    # In the same test, since the run is too slow to repeat in each worker.
    for check, spoil in SPOILERS:
        spoilt, folder = copy.deepcopy(kept), tmp_path / spoil.__name__
        shutil.copytree(database.parent, folder)
        with closing(sqlite.connect(str(folder / database.name), isolation_level=None)) as file:
            add_search(file)
            spoil(spoilt, file)
        assert check in audit.audit(spoilt, folder / database.name), spoil.__name__


def first(kept, kind):
    return next(request for request in audit.confirmed(kept) if request.kind == kind)


def strike_out(kept, word, kind):
    kept.deliveries = [d for d in kept.deliveries if not (d.kind == kind and word in d.words)]


def lose_a_task(kept, file):
    file.execute("DELETE FROM tasks WHERE title = ?", [first(kept, "task").word])


def move_a_reminder(kept, _file):
    first(kept, "reminder").delay += timedelta(days=9)


def double_a_task(kept, file):
    again = "SELECT title, state, created_at FROM tasks WHERE title = ?"
    file.execute(
        f"INSERT INTO tasks (title, state, created_at) {again}", [first(kept, "task").word]
    )


def hear_a_message_twice(_kept, file):
    columns = "at, speaker, text, standing, about, unembedded"
    again = f"SELECT {columns} FROM messages WHERE speaker = 'person' LIMIT 1"
    file.execute(f"INSERT INTO messages ({columns}) {again}")


def withhold_a_confirmation(kept, _file):
    strike_out(kept, first(kept, "task").word, "confirmation")


def ignore_a_request(kept, _file):
    kept.requests.append(replace(first(kept, "task"), word="zqunheardx", is_refused=False))


def silence_a_reminder(kept, _file):
    strike_out(kept, first(kept, "reminder").word, "ring")


def end_a_repeat(kept, _file):
    strike_out(kept, first(kept, "daily").word, "ring")


def ring_early(kept, _file):
    word = first(kept, "reminder").word
    ring = next(d for d in kept.deliveries if d.kind == "ring" and word in d.words)
    ring.clock, ring.at = storm.START - timedelta(days=9), kept.requests[0].at


def put_the_clock_back_in_vain(kept, _file):
    """A reminder rings at the end, on a clock that is before the time of all the others."""
    last = kept.deliveries[-1].at
    kept.requests.append(replace(first(kept, "reminder"), word="zqlastword", at=last + 100))
    ring = replace(kept.deliveries[-1], kind="ring", words=["zqlastword"], at=last + 101)
    kept.deliveries.append(replace(ring, clock=storm.START - timedelta(days=9)))


def repeat_for_no_reason(kept, _file):
    """After the last fault, with the daemon running on."""
    last = replace(kept.deliveries[-1], kind="ring", mishap=None)
    words = [first(kept, "reminder").word]
    kept.deliveries += [replace(last, words=words, at=last.at + n) for n in (100, 101)]


def orphan_a_turn(_kept, file):
    file.execute("DELETE FROM reminders WHERE id = 1")


def drop_from_the_word_index(_kept, file):
    file.execute("INSERT INTO messages_words (messages_words) VALUES ('delete-all')")


def break_an_index(_kept, file):
    file.execute("PRAGMA writable_schema = ON")
    file.execute(
        "UPDATE sqlite_master SET sql = replace(sql, '(state,', '(title,')"
        " WHERE name = 'ix_tasks_state_closed'"
    )


SPOILERS = [
    ("lost", lose_a_task),
    ("lost", move_a_reminder),
    ("doubled", double_a_task),
    ("doubled", hear_a_message_twice),
    ("untold", withhold_a_confirmation),
    ("unanswered", ignore_a_request),
    ("silent", silence_a_reminder),
    ("silent", end_a_repeat),
    ("spent", put_the_clock_back_in_vain),
    ("early", ring_early),
    ("unexplained", repeat_for_no_reason),
    ("damaged", orphan_a_turn),
    ("damaged", drop_from_the_word_index),
    ("damaged", break_an_index),
]
