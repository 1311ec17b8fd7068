"""After years of heavy use, everyday things read no more of the database than they used to."""

import asyncio
import shutil
from collections import Counter
from datetime import timedelta

import pytest

from constellation.home import Home
from tests import long_history
from tests.heavy_use import HeavyUser
from tests.sql_steps import Steps
from tools.tasks.lists import FRONT_OF_SHELF
from tools.tasks.tables import Task

# Weeks. The shorter is past every look-back, and the longer has three times as many rows.
SHORTER, LONGER = 60, 180
# Steps. A scan of any table that gains a row a day grows by more than this.
SLACK = 2_000
EVERYDAY = [
    "plan my day",
    "whats on today",
    "what now",
    "tasks",
    "reminders",
    "timer 10 min",
    "stop the timer",
    "undo",
    "did i take my meds",
    "how long will the report take",
    "any gaps today?",
    "acme hours last week",
    "coffee with Amara on wednesday at 11",
    "my reminder never went off",
    "weekly review",
    "show the shelf",
]
MAY_GROW = (
    # Which wording of a nudge is next: a count in an index, only when one is sent.
    "SELECT count(*) AS count_1 FROM nudges",
    # A note of any age may have been corrected, which each pass for patterns checks.
    "DELETE FROM observations",
    # The last 300 tasks that were broken down, which is more than either history has.
    "SELECT tasks.id, tasks.title FROM tasks WHERE tasks.id IN (SELECT DISTINCT steps",
)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    asyncio.run(long_history.play(Home.at(folder), 1, "off"))
    return folder


def aged(played, folder, weeks):
    home = Home.at(shutil.copytree(played, folder))
    long_history.tile(home, 1, weeks - 1)
    return home


async def steps_in_a_day(home):
    """The most that each statement took in any one turn, or in the time between two."""
    steps, most = Steps(), Counter()
    async with long_history.simulation(home, long_history.end_of(1), "off") as life:
        await steps.watch(life.runtime)
        day = HeavyUser(life, seed=2).day(life.now.date() + timedelta(1))
        evening = [(day[-1][0] + timedelta(minutes=n), t) for n, t in enumerate(EVERYDAY, 1)]
        for at, text in [*day, *evening]:
            await life.advance(at)
            await life.runtime.status()
            most |= steps.take()
            await life.say(text)
            taken = steps.take()
            # A search has all of the past to look through.
            if not text.startswith("where is"):
                most |= taken
    return most


@pytest.fixture
async def hoarder(person):
    """Their oldest tasks are far behind the front of the shelf."""
    titles = ["buy a café table", "file the taxes", "renew the passport", "fix the shed roof"]
    titles += [f"fix gadget g{n}" for n in range(2 * FRONT_OF_SHELF)]

    def shelve(ctx):
        for place, title in enumerate(titles):
            at = ctx.now - timedelta(days=len(titles) - place)
            ctx.session.add(Task(title=title, state="shelved", created_at=at, closed_at=at))

    await person.runtime.transactions.run(shelve)
    return person


async def test_a_long_shelf_shows_its_latest_and_says_that_there_is_more(hoarder):
    text = (await hoarder.says("show the shelf")).text
    assert text.count("fix gadget") == FRONT_OF_SHELF and "g399" in text and "taxes" not in text
    assert "further back" in text
    await hoarder.says("bring back the first one")
    assert await hoarder.tasks() == ["fix gadget g200"]


async def test_the_back_of_a_long_shelf_is_found_by_name(hoarder):
    await hoarder.says("bring back the Café table")
    await hoarder.says("bring back fixing the shed and the passport")
    assert await hoarder.tasks() == ["buy a café table", "renew the passport", "fix the shed roof"]
    assert "Ticked off “file the taxes”" in (await hoarder.says("taxes done")).text


async def test_a_search_finds_an_old_task_among_hundreds_with_the_same_verb(hoarder):
    found = await hoarder.calls("search", query="fix shed")
    assert found["hits"][0]["text"] == "fix the shed roof"


async def test_a_day_reads_no_more_with_three_times_the_history(played, tmp_path):
    shorter = await steps_in_a_day(aged(played, tmp_path / "shorter", SHORTER))
    longer = await steps_in_a_day(aged(played, tmp_path / "longer", LONGER))
    assert len(longer) > 100
    grown = {sql: (shorter[sql], n) for sql, n in longer.items() if n > 1.5 * shorter[sql] + SLACK}
    scans = [f"{steps}: {sql}" for sql, steps in grown.items() if not sql.startswith(MAY_GROW)]
    assert not scans, "\n".join(scans)
