"""Patterns in the rows, and the test against chance behind them."""

import random
from datetime import UTC, datetime, timedelta
from itertools import combinations

from tools.attention.tables import Decision
from tools.care.tables import CareEntry
from tools.clients.tables import Client
from tools.energy.tables import Report
from tools.estimates.tables import Timing
from tools.hours.tables import Stint
from tools.patterns.chance import _share_reaching, by_chance
from tools.patterns.settings import PatternSettings
from tools.patterns.study import Case, Study, standing_out
from tools.social.tables import Drain
from tools.steps.tables import Step
from tools.tasks.tables import Task


def test_the_exact_test_counts_what_enumeration_does():
    rng = random.Random(1)
    for _ in range(30):
        values, picked = [rng.randint(-3, 6) for _ in range(11)], rng.randint(1, 6)
        sums = [sum(each) for each in combinations(values, picked)]
        reached = rng.choice(sums)
        assert _share_reaching(values, picked, reached) == sum(s >= reached for s in sums) / len(
            sums
        )


def test_one_bad_fortnight_is_worth_less_than_scattered_days():
    drift = [0, 1, 2, 3, 3, 2, 1, 0, 0, 1, 2, 3, 3, 2]
    cases = [(value + 2 * (place < 14), place < 14) for place, value in enumerate(drift * 3)]
    scattered = random.Random(1).sample(cases, len(cases))
    assert by_chance(*zip(*cases, strict=True)) > 100 * by_chance(*zip(*scattered, strict=True))


def test_noise_is_seldom_a_pattern_and_a_planted_one_is_found_in_six_weeks():
    def ever_found(seed, dip):
        rng, at = random.Random(seed), datetime(2027, 1, 4, tzinfo=UTC)
        cases = [
            Case(at, str(day % 7), round(4 * rng.gauss(3 - dip * (day % 7 == 0), 0.6)), "")
            for day in range(42)
        ]
        studies = (Study("s", "energy", cases[:days], 3, str, (-1, 1)) for days in range(22, 43))
        return any(standing_out([study], PatternSettings().chance) for study in studies)

    assert sum(ever_found(seed, 0) for seed in range(100)) <= 5
    assert sum(ever_found(seed, 1.5) for seed in range(20)) >= 19


async def six_weeks(person, rows_of):
    def write(ctx):
        for ago in range(42, 0, -1):
            noon = ctx.now.replace(hour=12) - timedelta(days=ago)
            for row in rows_of(ctx, noon, ago):
                ctx.save(row)

    await person.runtime.transactions.run(write)
    return {each["text"]: each for each in (await person.calls("pattern.list"))["patterns"]}


async def test_days_are_compared_and_a_rejected_finding_stays_away_as_does_its_mirror(person):
    def rows(_ctx, noon, ago):
        is_short = ago % 4 == 0
        yield CareEntry(need="sleep", at=noon, detail="about 5 hours" if is_short else "8 hours")
        yield CareEntry(need="food", at=noon, detail="lunch", skipped=is_short)
        yield Report(at=noon.replace(hour=10), level=4)
        yield Report(at=noon.replace(hour=16), level=2)

    found = await six_weeks(person, rows)
    meals = found.pop("A meal slips past more easily after a short night than on other days.")
    assert {each["text"] for each in meals["evidence"]} == {"lunch noted as skipped"}
    [hours] = found.values()
    assert "lower from 3:00 pm to 6:00 pm: about 2.0 of 5, against 4.0" in hours["text"]
    await person.says("add write the report")
    assert "From your patterns: Your energy" in (await person.says("plan my day")).text
    await person.calls("pattern.reject", which=f"pattern:{hours['id']}")
    assert [each["id"] for each in (await person.calls("pattern.list"))["patterns"]] == [
        meals["id"]
    ]


async def test_client_days_and_full_social_weeks(person):
    social = {40, 39, 38, 26, 25, 24, 12, 11, 10}

    def rows(ctx, noon, ago):
        if ago % 3 == 0:
            client = ctx.save(Client(name=f"Client {ago}", in_touch_at=noon))
            yield Stint(client_id=client.id, day=noon.date(), minutes=120)
        if ago in social:
            yield Drain(at=noon)
        yield CareEntry(need="food", at=noon, detail="lunch", skipped=ago % 3 == 0)
        yield Report(at=noon, level=2 if len(social & {*range(ago + 1, ago + 8)}) >= 3 else 4)

    meals, energy = sorted(await six_weeks(person, rows))
    assert meals == "A meal slips past more easily on client days than on other days."
    assert "lower after a full social week: about 2.0 of 5, against 4.0" in energy


async def test_overruns_waiting_first_steps_and_nudges(person):
    def rows(ctx, noon, ago):
        for title, minutes in (("write the essay", 90), ("buy stamps", 30)):
            yield Timing(title=title, noted_at=noon, guess_minutes=30, actual_minutes=minutes)
        yield Task(title=f"call number {ago}", created_at=noon)
        done = ctx.save(Task(title="clean up", created_at=noon, state="done", closed_at=noon))
        yield Step(task_id=done.id, position=0, text="Open the window", touched_at=noon)
        topic = "water" if ago % 2 else "food"
        yield Decision(topic=topic, occasion=str(ago), sent_at=noon, acted_on=topic == "water")

    assert set(await six_weeks(person, rows)) == {
        "Writing tasks tend to take 3.2 times your guess, against 1.0 for other things.",
        "Calls tend to wait on the list for longer than other things.",
        "Tasks that you break into steps tend to get done sooner.",
        "Nudges about water lead to something more often than others.",
    }
    assert "Calls tend to wait" in (await person.says("add ring the vet")).text


async def test_a_plan_is_judged_by_how_its_pattern_has_gone_since(person):
    def rows(_ctx, noon, ago):
        yield CareEntry(need="sleep", at=noon, detail="5 hours" if ago % 4 == 0 else "8 hours")
        yield CareEntry(need="food", at=noon, detail="lunch", skipped=ago % 4 == 0)

    [pattern] = (await six_weeks(person, rows)).values()
    await person.calls(
        "pattern.plan", which=f"pattern:{pattern['id']}", plan="ask me about lunch at 1"
    )
    for _ in range(4):
        await person.laptop_sleeps(until="12:55")
        await person.says("slept 4 hours")
        await person.waits(until="13:05")
        await person.says("had lunch")
    said = (await person.says("is the lunch plan helping?")).text
    assert "After a short night" in said and "seems to be helping" in said
    assert "acted on it 4 times" in said and "easing" in said
