"""Years of history, made by playing some weeks of heavy use and tiling their rows back in time."""

import re
from contextlib import closing
from datetime import date, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

from constellation import migrations
from constellation.config import Settings
from constellation.simulate.simulation import Simulation
from memory.driver import add_search, sqlite
from tests.heavy_use import HeavyUser

ZONE = "Europe/London"
# A Sunday night, so that whole weeks follow.
START = datetime(2027, 1, 3, 23, tzinfo=ZoneInfo(ZONE))

# The played rows are numbered from here, so any number of this shape is an id, even inside a
# text such as "task:7000012". Each copy's ids are a stride lower than those of the one after it.
FIRST_ID, STRIDE = 7_000_000, 10_000
_ID_OR_DAY = re.compile(r"\b700\d{4}\b|\b\d{4}-\d\d-\d\d")

# The rest either stand for good, as clients do, or are pruned after 30 days, as receipts are.
TILED = """messages entries summaries messages_vectors entries_vectors observations tasks steps
timings reminders occurrences nudges focus_periods breadcrumbs energy_reports doses care_entries
invoices invoice_lines invoice_payments client_hours follow_ups""".split()

# What was still open when the playing stopped would have been settled since.
_SETTLING = [
    """UPDATE tasks SET state = 'shelved', closed_at = created_at, faded_at = created_at
    WHERE state = 'open' AND id < :played""",
    """UPDATE occurrences SET state = 'rung', ring_at = NULL, rang_at = at, rings = 1
    WHERE ring_at IS NOT NULL AND id < :played""",
    """UPDATE occurrences SET state = 'passed' WHERE state = 'rung' AND id < :played
    AND reminder_id IN (SELECT id FROM reminders WHERE rule IS NOT NULL)""",
    "UPDATE invoices SET is_open = 0, number = 'old-' || id WHERE id < :played",
    """UPDATE client_hours SET invoice_id = (SELECT max(id) FROM invoices WHERE id < :played)
    WHERE invoice_id IS NULL AND id < :played""",
]


def simulation(home, at, embedder, receive=lambda _: None):
    return Simulation(home, Settings(zone=ZONE, locale="en_GB", embedder=embedder), at, receive)


def end_of(weeks):
    return START + timedelta(weeks=weeks)


async def play(home, weeks, embedder):
    home.create()
    migrations.upgrade(home.database, home.backups, START)
    _number_from_the_first_id(home, set(TILED) - {"reminders"})
    async with simulation(home, START, embedder) as life:
        user = HeavyUser(life)
        await user.sets_up()
        # The repeats keep their low ids, so every copy's turns and doses belong to the same ones.
        _number_from_the_first_id(home, ["reminders"])
        await user.lives(7 * weeks)
        await life.advance(end_of(weeks))
        # In a simulation, entries get their vectors at the next search.
        await life.call("search", {"query": "manual"})


def tile(home, weeks, copies):
    """Put this many copies of the played weeks before them."""
    with closing(sqlite.connect(str(home.database))) as connection:
        add_search(connection)
        for table in TILED:
            rows = connection.execute(f"SELECT * FROM {table} WHERE id >= {FIRST_ID}").fetchall()
            marks = ", ".join("?" * len(rows[0])) if rows else ""
            for back in range(copies if rows else 0, 0, -1):
                moved = _mover(back * STRIDE, timedelta(weeks=back * weeks))
                # The last turn of a repeat in one copy is also the first in the next.
                connection.executemany(
                    f"INSERT OR IGNORE INTO {table} VALUES ({marks})",
                    ([*map(moved, row)] for row in rows),
                )
        for table in ("messages_signs", "entries_signs"):
            rows = connection.execute(f"SELECT rowid, signs FROM {table}").fetchall()
            connection.executemany(
                f"INSERT INTO {table} (rowid, signs) VALUES (?, vec_bit(?))",
                ((n - back * STRIDE, bits) for back in range(copies, 0, -1) for n, bits in rows),
            )
        for statement in _SETTLING:
            connection.execute(statement, {"played": FIRST_ID})
        assert not connection.execute("PRAGMA foreign_key_check").fetchall()
        connection.commit()


def _mover(ids, span):
    def earlier(found):
        text = found[0]
        return str(int(text) - ids) if text.isdecimal() else str(date.fromisoformat(text) - span)

    @cache
    def moved(value):
        if isinstance(value, str):
            return _ID_OR_DAY.sub(earlier, value)
        is_id = isinstance(value, int) and FIRST_ID <= value < FIRST_ID + STRIDE
        return value - ids if is_id else value

    return moved


def _number_from_the_first_id(home, tables):
    with closing(sqlite.connect(str(home.database))) as connection:
        for table in tables:
            connection.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
            connection.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, FIRST_ID))
        connection.commit()
