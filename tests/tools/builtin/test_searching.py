"""The `search` operation: what it finds, how often, and under which filters."""

from datetime import UTC, datetime

import pytest

from tools.builtin.periods import find_period
from tools.operation import Refusal
from tools.when import Frame


async def test_each_thing_is_found_once_and_no_question_ever(person, found):
    await person.says("is the landlord around?")
    await person.says("what did i say about the landlord")
    await person.says("remember that the landlord is called Ines")
    await person.says("note: bins go out on Monday")
    await person.says("i need to email the landlord")
    await person.says("the landlord sounded cross")
    await person.says("what did i say about the landlord")
    assert sorted(await found("landlord")) == [
        "email the landlord",
        "the landlord is called Ines",
        "the landlord sounded cross",
    ]


async def test_filters(person, found):
    await person.says("note: the dentist is on Elm Street #health")
    await person.waits("2027-04-02T09:00")
    await person.says("i need to pay the dentist")
    await person.says("my tasks")
    note, task = "the dentist is on Elm Street #health", "pay the dentist"
    assert await found("dentist", kind="notes") == await found("dentist", tag="#Health") == [note]
    assert await found("dentist", until="March") == await found("dentist", until="2027-03-02")
    assert await found("dentist", until="last month") == [note]
    assert await found("dentist", kind="task") == await found("dentist", since="April") == [task]
    assert await found("dentist", since="2027-04-02T09:01") == []
    assert f"On your list:\n1. {task}" in await found("dentist", author="entropy")
    assert "i need to pay the dentist" in await found("dentist", kind="message")
    assert len(await found("dentist", limit=1)) == 1


@pytest.mark.parametrize("bad", [{"kind": "nope"}, {"since": "whenever"}, {"limit": 0}])
async def test_a_filter_that_makes_no_sense_is_refused(found, bad):
    with pytest.raises(Refusal):
        await found("dentist", **bad)


async def test_any_text_is_a_safe_query(person, found):
    note = "我的护照在抽屉里 cake🎂 C++ follow-up don't Café 👍🏽 Паспорт"
    await person.calls("recall.insert", text=note)
    for query in (
        "护照",
        "护",
        "我的护照在哪里",
        "🎂",
        "👍",
        "c++",
        '"follow-up',
        "cafe",
        "паспорт",
    ):
        assert await found(query) == [note], query
    for query in ("", " ", '"', "AND", "a OR", "NEAR(", "*", "-x", "x:y", "31 feb", "word " * 1900):
        await found(query)


async def test_a_note_is_lifted_by_the_one_written_before_it(person, found):
    await person.calls("recall.insert", text="spoke to the landlord about the lease")
    await person.calls("recall.insert", text="it ends on the 30th")
    await person.waits(days=1)
    await person.calls("recall.insert", text="it ends on the 12th")
    hits = await found("when does the lease end")
    assert hits.index("it ends on the 30th") < hits.index("it ends on the 12th")


async def test_a_past_day_is_summed_up_by_its_own_messages(person, found):
    said = [
        "the boiler broke and the flat is freezing",
        "boiler man thinks the boiler needs a new valve",
        "so freezing",
        "Priya got the job in Leeds",
        "lovely sunset",
    ]
    for text in said:
        await person.says(text)
    assert await found("boiler", kind="summary") == []
    await person.waits(days=2)
    [summary] = (await person.calls("search", query="sunset", kind="summary"))["hits"]
    assert "boiler" in summary["text"] and "Priya" in summary["text"]
    assert len(summary["about"]) == 3 and set(summary["text"].split(" … ")) <= set(said)
    assert "Priya" in (await person.says("what did we talk about on tuesday")).text
    assert "nothing" in (await person.says("what did i say yesterday")).text


@pytest.mark.parametrize(
    ("text", "first", "after"),
    [
        ("the lease in March", "2027-03-01", "2027-04-01"),
        ("in june", "2026-06-01", "2026-07-01"),
        ("last march", "2026-03-01", "2026-04-01"),
        ("on 8 May, 2023", "2023-05-08", "2023-05-09"),
        ("May 8th", "2026-05-08", "2026-05-09"),
        ("October 2023", "2023-10-01", "2023-11-01"),
        ("in 2022", "2022-01-01", "2023-01-01"),
        ("last week", "2027-02-22", "2027-03-01"),
        ("two months ago", "2027-01-01", "2027-02-01"),
        ("in the past 3 days", "2027-02-27", "2027-03-03"),
        ("since January", "2027-01-01", "2027-03-03"),
        ("on friday", "2027-02-26", "2027-02-27"),
        ("at the weekend", "2027-02-27", "2027-03-01"),
        ("what may april want", None, None),
        ("the code 2024", None, None),
    ],
)
def test_periods_lie_in_the_past(text, first, after):
    period = find_period(text, Frame(datetime(2027, 3, 2, 9, tzinfo=UTC), UTC))
    days = [str(edge.date()) for edge in (period.since, period.until)] if period else [None, None]
    assert days == [first, after]
