"""What gets through to the person, of all that the rules propose."""

from collections import Counter

import pytest

from tools.attention import nudge, watches
from tools.attention.nudge import Nudge, Topic

PLANTS = Topic("test plants", "plants", "anchor", acted_on_by=("timer.start",))
POST = Topic("test post", "the post", "entropy", acted_on_by=(), priority=1)


@pytest.fixture
def insist(monkeypatch):
    """Make a rule that always has something new to say on these topics."""

    def install(*topics):
        def always(ctx):
            occasion = ctx.now.isoformat()
            return [
                Nudge(t, occasion, tuple(f"{t.label} {n}." for n in "abc"), "Now?") for t in topics
            ]

        for each in topics:
            monkeypatch.setitem(nudge.TOPICS, each.name, each)
        monkeypatch.setattr(watches, "RULES", [always, watches.keep_in_touch])

    return install


async def days_pass(person, days, saying="hello"):
    """The times of what arrives while they write once each morning."""
    for _ in range(days):
        await person.says(saying)
        await person.waits(days=1)
    return person.received_at()


async def test_three_a_day_at_most_spread_out_and_never_at_night(person, insist):
    insist(PLANTS)
    times = []
    for _ in range(2 * 24):
        await person.says("timer 7 days")
        await person.waits(hours=1)
        times += person.received_at()
    assert Counter(at[:10] for at in times)["2027-03-03"] == 3
    assert all("08:00" <= at[11:16] < "22:00" for at in times)


async def test_findings_merge_into_one_message_with_no_question_in_varied_words(person, insist):
    insist(PLANTS, POST)
    await person.says("hello")
    await person.waits(hours=2)
    first, second = person.received()
    assert (first.kind, first.agent, first.text) == ("nudge", "entropy", "the post a.\nplants a.")
    assert second.text == "the post b.\nplants b."


async def test_a_kind_that_is_ignored_rests_for_longer_each_time(person, insist):
    insist(PLANTS)
    days = [at[5:10] for at in await days_pass(person, 24)]
    assert days == ["03-02", "03-02", "03-02", "03-09", "03-23"]


async def test_stop_that_takes_effect_at_once_lasts_and_says_how_to_get_it_back(person, insist):
    insist(PLANTS)
    await person.says("hello")
    await person.waits(minutes=1)
    person.received()
    assert "“Turn plants back on”" in (await person.says("stop that")).text
    await person.laptop_sleeps(hours=1)
    assert await days_pass(person, 2) == []
    await person.says("turn plants back on")
    assert await days_pass(person, 1)


async def test_stopping_a_thing_by_name_stops_its_reminder_too(person, insist):
    insist(PLANTS)
    await person.says("remind me every 2 hours to mist the plants")
    await person.waits(minutes=1)
    await person.says("stop the plants thing")
    person.received()
    assert await days_pass(person, 2) == []


async def test_less_after_a_nudge_spaces_that_kind_out(person, insist):
    insist(PLANTS)
    await person.says("hello")
    await person.waits(minutes=1)
    person.received()
    await person.says("less")
    assert [at[5:10] for at in await days_pass(person, 5)] == ["03-04", "03-06"]


async def test_the_budget_never_drops_what_was_asked_for(person, insist):
    insist(PLANTS)
    await person.says("no more nudges")
    await person.says("remind me every hour to stretch")
    await person.waits(hours=6)
    assert [message.kind for message in person.received()] == ["reminder"] * 6


async def test_nothing_in_the_day_after_a_crisis(person, insist):
    insist(PLANTS)
    await person.says("i want to die")
    await person.waits(hours=23)
    assert person.received() == []


async def test_a_nudge_that_no_chat_showed_in_time_is_dropped(person, insist):
    insist(PLANTS)
    await person.says("hello")
    person.received()
    person.simulation.is_open = False
    await person.waits(until="23:30")
    person.simulation.is_open = True
    await person.simulation.catch_up()
    assert person.received() == []


async def test_a_faulty_rule_does_not_stop_a_reminder(person, monkeypatch):
    monkeypatch.setattr(watches, "RULES", [lambda _: 1 / 0])
    await person.says("remind me in 25 minutes to leave")
    await person.waits(minutes=25)
    assert len(person.received()) == 1
