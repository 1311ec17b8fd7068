"""What the review holds, how it is asked for, and when it comes by itself."""

import re
from dataclasses import replace
from datetime import timedelta

from constellation.channels.terminal.text import width_of
from tools.clients.days import Days
from tools.review.gathering import gather

SEVEN, THIS, LAST = ("02-24", "03-02"), ("03-01", "03-02"), ("02-22", "02-28")


def reviews(person):
    return [each for each in person.received() if each.text.startswith("Your week")]


async def test_the_ways_of_asking(person):
    for text, days in {
        "weekly review": SEVEN,
        "how did my week go?": SEVEN,
        "ok lets do the weekly review": SEVEN,
        "can you give me a recap of the past week": SEVEN,
        "my wins": SEVEN,
        "hows this week going": THIS,
        "did i even get anything done this week": THIS,
        "what did i get done last week": LAST,
        "last week's review": LAST,
        "how did the week before last go": ("02-15", "02-21"),
        "what did I finish yesterday": ("03-01", "03-01"),
        "what did i achieve in february": ("02-01", "02-28"),
    }.items():
        [action] = (await person.says(text)).actions
        assert (action.result["first"][5:], action.result["last"][5:]) == days, text
    for text, intents in {
        "remind me to do my weekly review on friday at 4": ["reminder.add"],
        "i need to write the weekly summary": ["task.add"],
        "how does my week look": ["agenda"],
        "send me a weekly review every sunday": ["nudges.start"],
        "stop sending me the weekly review": ["nudges.stop"],
    }.items():
        assert (await person.says(text)).intents == intents, text
    assert "31 days at a time" in (await person.says("what did i get done last year")).text


async def test_wins_come_first_and_nothing_is_a_score(busy):
    text = (await busy.says("weekly review")).text
    assert [part.splitlines()[0] for part in text.split("\n\n")] == [
        "Your week: Wed 24 Feb to Tue 2 Mar",
        "What got done",
        "Hours by client",
        "Your energy",
        "Guesses and real times",
        "What helps",
        "One pattern to look at",
    ]
    assert re.search(r"█{14} +4h  Acme\n  █{5} +1h 30m  Bluebird\n5h 30m in all", text)
    assert re.search(r"░{7} +guessed 1h\n  █{14}  took 2h", text)
    assert "2 times  water" in text and "nudges about food may not suit you" in text
    assert not re.search(r"%|streak|score|missed|overdue|\bjust\b|out of|\x1b", text)
    assert "stopped nudges about food" in (await busy.says("Stop food")).text
    assert "about food" not in (await busy.says("weekly review")).text


async def test_charts_fit_fifty_columns_whatever_the_names(busy):
    for client in [
        "株式会社さくらデザイン事務所",
        "The Very Long Named Consulting Group",
        "Zed",
        "Yo",
    ]:
        await busy.says(f"new client {client}")
        await busy.calls("hours.add", client=client, length="2h 45m")
    text = (await busy.says("weekly review")).text
    assert max(width_of(line) for line in text.splitlines() if line.startswith(" ")) <= 50
    assert "4h 15m  2 others" in text and "株式会社" in text


async def test_steps_reminders_and_focus_count_but_not_what_was_dropped(person):
    for text in [
        "i can't start on the taxes",
        "done",
        "add sell the bike",
        "shelve the bike",
        "took my meds",
        "remind me at 9:10 to post the form",
        "focus on the report for 25 min",
    ]:
        await person.says(text)
    await person.waits(minutes=30)
    await person.says("posted the form")
    review = await person.calls("review")
    assert [title.lower() for title in review["done"]] == ["1 step of “the taxes”", "post the form"]
    assert review["also"] == ["You focused for 25m.", "You looked after yourself, with meds."]


async def test_a_week_ends_when_the_persons_sunday_does(new_person, finish):
    person = await new_person(at="2027-03-01T01:30")
    await finish(person, "the late one")
    await person.waits(until="09:00")
    await finish(person, "the early one")
    assert (await person.calls("review", when="last week"))["done"] == ["the late one"]
    assert (await person.calls("review", when="this week"))["done"] == ["the early one"]


async def test_an_empty_week_is_two_kind_lines(person):
    reply = await person.says("how was my week")
    assert len(reply.text.splitlines()) == 2 and "that's fine" in reply.text
    assert not reply.pictures and not reply.choices


async def test_a_bad_week_has_only_what_was_done(busy):
    await busy.says("this week is a write off")
    reply = await busy.says("weekly review")
    assert "hard time" in reply.text and "email the landlord" in reply.text
    assert not re.search("Guesses|pattern|nudge|energy", reply.text) and not reply.choices


async def test_medicines_go_unnamed_unless_the_person_asks(busy, new_person, finish):
    reply = await busy.says("weekly review")
    assert not re.search("(?i)vyvanse|elvanse", repr(reply))
    assert "skipped my [medication]" in reply.text
    frank = await new_person(show_medication_names=True)
    await finish(frank, "collect the Vyvanse")
    assert (await frank.calls("review"))["done"] == ["collect the Vyvanse"]


async def test_another_program_gets_only_the_areas_that_it_may_see(busy):
    def look(ctx):
        return gather(replace(ctx, visible={"tasks"}), Days(ctx.frame.today, ctx.frame.today))

    review = (await busy.runtime.transactions.run(look)).review
    assert review.done == ["email the landlord"] and review.guesses
    assert not any([review.also, review.hours, review.energy, review.nudges, review.pattern])


async def test_erasing_a_task_takes_a_review_that_showed_only_its_start(person, finish):
    await finish(person, "write to Zanzibar about " + "the long matter of " * 6 + "Quentin")
    assert "Quentin" not in (await person.says("weekly review")).text
    await person.says("erase everything about Quentin")
    await person.says("yes")
    assert not any(
        b"Zanzibar" in file.read_bytes() for file in person.home.database.parent.glob("*.db*")
    )


async def test_turned_on_it_comes_once_each_sunday_with_another_pattern(busy, finish):
    assert "Sundays, from 5 pm" in (await busy.says("turn on the weekly review")).text
    seen = []
    for _ in range(2):
        now = busy.simulation.now
        sunday = now.date() + timedelta(6 - now.weekday() or 7)
        await busy.laptop_sleeps(until=f"{sunday}T16:00")
        await finish(busy, f"tidy shelf {len(seen)}")
        assert reviews(busy) == []
        await busy.waits(hours=4)
        [sent] = reviews(busy)
        assert f"tidy shelf {len(seen)}" in sent.text and "tidy" not in sent.glance
        assert sent.pictures and sent.text.endswith("Does that ring true?")
        seen.append("Mondays drag" in sent.text)
    assert seen == [True, False]
    assert "Confirmed" in (await busy.says("yes")).text


async def test_unasked_it_needs_to_be_on_and_to_have_a_win(new_person, finish):
    off, empty, asleep = [await new_person(at="2027-03-07T16:00") for _ in range(3)]
    for person in (empty, asleep):
        await person.says("turn on the weekly review")
    for person in (off, asleep):
        await finish(person, "tidy the shelf")
    for person in (off, empty):
        await person.waits(hours=3)
        assert reviews(person) == []
    await asleep.laptop_sleeps(until="2027-03-08T10:00")
    [late] = reviews(asleep)
    assert late.text.startswith("Your week: Mon 1 Mar to Sun 7 Mar")
