"""Words that resemble a report or a request, said while there is something to write to wrongly."""

from tests.agents.offline.test_loose_words import person, wrote

__all__ = ["person"]


async def test_a_denial_a_story_or_anothers_deed_writes_nothing(person):
    await person.says("i need to do the laundry, call mum and email sarah")
    for text in (
        "mum called",
        "sarah emailed",
        "no laundry done",
        "no meds taken",
        "no need to buy milk",
        "no need to remind me about the bins tomorrow",
        "my boss keeps reminding me to do my timesheet at 5",
        "my wife will remind me at 7",
        "sam reminded me to call the vet at 4",
        "the oven timer went off after 20 minutes",
        "had a meeting over lunch",
        "fed the kids dinner",
        "filled my water bottle",
        "poured a glass of water and never drank it",
        "dave is exhausted",
    ):
        assert wrote(await person.says(text)) == [], text


async def test_what_plainly_did_not_happen_is_not_even_offered(person):
    await person.says("i need to do the laundry")
    for text in ("tom did the laundry", "dropped my pill down the sink", "had no breakfast"):
        reply = await person.says(text)
        assert {"task.done", "care.log"}.isdisjoint(reply.intents), text


async def test_a_no_that_corrects_denies_nothing(person):
    assert wrote(await person.says("no, meds taken")) == ["care.log"]
    assert wrote(await person.says("no i had lunch")) == ["care.log"]


async def test_a_bare_im_done_asks_before_ticking_off_the_last_task(person):
    await person.says("i need to do the tax return")
    assert wrote(await person.says("im done")) == []
    assert wrote(await person.says("yes")) == ["task.done"]


async def test_a_learned_report_can_be_denied(person):
    await person.says("when i say beans i mean took my meds")
    assert wrote(await person.says("no beans")) == []
    assert wrote(await person.says("beans")) == ["care.log"]


async def test_the_hours_at_which_a_medicine_is_taken_are_daily(person):
    for text in ("i take ritalin 10mg at 8am and 1pm", "i also take sertraline 100mg at 9pm"):
        reply = await person.says(text)
        assert set(wrote(reply)) == {"reminder.add"}, text
        assert "every day" in reply.text
