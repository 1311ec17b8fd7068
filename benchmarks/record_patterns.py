"""How often patterns are found in logs of pure chance, and how soon a planted one is.

Usage: python benchmarks/record_patterns.py [--people N] [--weeks N] [--seed N]

Each person's rows are written to a real database and read back by the real studies, which are then
tested every evening on the cases known by then. A person counts if any pattern was ever suggested,
even for a day. Half of the random people have moods that drift over days, which fools a test that
takes days as independent. The default `chance` was chosen on seeds 1 and 2.
"""

import argparse
import asyncio
import random
import tempfile
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from statistics import median

from constellation.config import Settings
from constellation.home import Home
from constellation.logs import configure_logs
from constellation.simulate.simulation import Simulation
from tools.attention.tables import Decision
from tools.care.tables import CareEntry
from tools.clients.tables import Client
from tools.energy.tables import Report
from tools.estimates.tables import Timing
from tools.hours.tables import Stint
from tools.patterns import doing, record
from tools.patterns.settings import PatternSettings
from tools.patterns.study import standing_out
from tools.social.costs import FULL_WEEK
from tools.social.tables import Drain
from tools.steps.tables import Step
from tools.tasks.tables import Task

START = datetime(2027, 1, 4, 4, tzinfo=UTC)
TITLES = ["call the bank", "email Sam", "clean the oven", "write the report", "buy stamps"]
# What is planted, by the key of the pattern that should be found.
PLANTED = {
    "energy by weekday/monday/less": "Mondays 1.5 steps lower",
    "energy by hour/15/less": "3 to 6 pm 1.5 steps lower",
    "energy, short sleep/short sleep/less": "1.5 steps lower after a short night",
    "meals, short sleep/short sleep/more": "a meal skipped on 80% of days after one, not 10%",
    "meals, client/client/more": "a meal skipped on 80% of client days, not 10%",
    "energy, full social week/full social week/less": "1.5 steps lower after a full social week",
    "overruns/writing/more": "writing overruns twice as far",
    "waiting/call/more": "90% of calls wait, not 25%",
}


def day_of_rows(rng, start, mood, planted, client, is_after_full_week):
    """Two or three energy reports, a night's sleep, meals, two tasks, a timing and a nudge."""
    is_short, is_client_day = rng.random() < 0.25, rng.random() < 0.4
    if is_client_day:
        yield Stint(client_id=client.id, day=start.date(), minutes=240)
    yield CareEntry(need="sleep", at=start + timedelta(hours=4), detail=f"{8 - 3 * is_short} hours")
    for hour in sorted(rng.sample(range(8, 22), rng.choice((2, 3)))):
        dips = {
            "energy by weekday/monday/less": start.weekday() == 0,
            "energy by hour/15/less": 15 <= hour < 18,
            "energy, short sleep/short sleep/less": is_short,
            "energy, full social week/full social week/less": is_after_full_week,
        }
        level = round(rng.gauss(3.2 + mood - 1.5 * dips.get(planted, False), 0.9))
        yield Report(at=start.replace(hour=hour), level=min(5, max(1, level)))
    busy = {
        "meals, short sleep/short sleep/more": is_short,
        "meals, client/client/more": is_client_day,
    }
    skips = 0.8 if busy.get(planted) else 0.1
    noon = start.replace(hour=13)
    yield CareEntry(need="food", at=noon, detail="lunch", skipped=rng.random() < skips)
    if rng.random() < 0.4:
        yield CareEntry(need="movement", at=noon, detail="a walk")
    for title in rng.sample(TITLES, 2):
        waits = 0.9 if planted == "waiting/call/more" and title.startswith("call") else 0.25
        closed_at = noon + timedelta(days=20 if rng.random() < waits else 1)
        yield Task(title=title, created_at=noon, state="done", closed_at=closed_at)
    title = rng.choice(TITLES)
    over = 2 if planted == "overruns/writing/more" and title.startswith("write") else 1
    actual = round(45 * over * rng.lognormvariate(0, 0.35))
    yield Timing(title=title, noted_at=noon, guess_minutes=30, actual_minutes=actual)
    topic, acted_on = rng.choice(("water", "food")), rng.random() < 0.4
    yield Decision(topic=topic, occasion=str(start), sent_at=noon, acted_on=acted_on)


def evenings(ctx, rng, days, planted, drifts):
    """Write one person's rows, and give the studies as they stood on each evening."""
    mood, client = 0.0, ctx.save(Client(name="Acme", in_touch_at=START))
    social = [rng.random() < 0.3 for _ in range(days)]
    rows = []
    for day in range(days):
        start = START + timedelta(days=day)
        mood = 0.8 * mood + rng.gauss(0, 0.4) if drifts else 0.0
        is_after_full_week = sum(social[max(0, day - 7) : day]) >= FULL_WEEK
        rows += day_of_rows(rng, start, mood, planted, client, is_after_full_week)
        rows += [Drain(at=start.replace(hour=20))] * social[day]
    ctx.session.add_all(rows)
    ctx.session.flush()
    for task in (row for row in rows if isinstance(row, Task) and rng.random() < 0.3):
        text = rng.choice(("Open it", "Find it"))
        ctx.session.add(Step(task_id=task.id, position=0, text=text, touched_at=START))
    times = [START + timedelta(days=day, hours=19) for day in range(days)]
    ctx.now = times[-1]
    studies = record.studies(ctx)
    return [[as_of(now, study) for study in studies] for now in times]


def as_of(now, study):
    """A task is a case only once it has had its week."""
    known = [c for c in study.cases if c.at + doing.SOON * c.place.startswith("task:") <= now]
    return replace(study, cases=known)


def live(ctx, rng, days, planted, drifts):
    """The first day on which the planted pattern, or with none planted any pattern, is found."""
    for day, studies in enumerate(evenings(ctx, rng, days, planted, drifts), 1):
        found = standing_out(studies, PatternSettings().chance)
        if any(planted in (None, study.key(each.group, each.sign)) for study, each in found):
            return day
    return None


async def measure(people, days, seed):
    with tempfile.TemporaryDirectory() as folder:
        home = Home.at(folder)
        home.create()
        settings = Settings(zone="UTC", embedder="off")
        async with Simulation(home, settings, START, lambda _: None) as simulation:

            async def lives(number, planted=None):
                rng = random.Random(f"{seed} {number} {planted}")
                drifts = planted is None and number % 2 == 1
                # Never committed, so each person starts with an empty record.
                return await simulation.runtime.transactions.run(
                    lambda ctx: live(ctx, rng, days, planted, drifts), commit=False
                )

            fooled = [await lives(number) for number in range(people)]
            print(
                f"random logs: {sum(map(bool, fooled))} of {people} ever got a pattern", flush=True
            )
            for key, words in PLANTED.items():
                tried = max(1, people // 5)
                found = list(filter(None, [await lives(number, key) for number in range(tried)]))
                when = f", at a median of {median(found):.0f} days" if found else ""
                print(f"{words}: found for {len(found)} of {tried}{when}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=100)
    parser.add_argument("--weeks", type=int, default=6)
    parser.add_argument("--seed", type=int, default=3)
    options = parser.parse_args()
    configure_logs()
    asyncio.run(measure(options.people, options.weeks * 7, options.seed))


if __name__ == "__main__":
    main()
