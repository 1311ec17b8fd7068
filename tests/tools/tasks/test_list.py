"""Keeping a list by loose reference."""

import pytest

TITLES = ["call the dentist", "buy cat food", "taxes", "call the plumber"]


@pytest.fixture
async def busy(person):
    for title in TITLES:
        await person.calls("task.add", title=title)
    await person.says("tasks")
    return person


@pytest.mark.parametrize(
    ("message", "titles"),
    [
        ("oh no i gotta return the drill", ["return the drill"]),
        ("pop mend the fence on my to-do list please", ["mend the fence"]),
        ("add print cards for the 40th party to my list", ["print cards for the 40th party"]),
        ("add buy tickets for friday", ["buy tickets for friday"]),
        ("havent renewed the permit yet, put it on my list", ["renewed the permit"]),
        ("brain dump:\n- passport\n- ring Sam", ["passport", "ring Sam"]),
        ("head is full: pay rent, email Jo, hoover", ["pay rent", "email Jo", "hoover"]),
        ("tax return, mop the floor, email Jo", ["tax return", "mop the floor", "email Jo"]),
        ("@entropy buy bin bags", ["buy bin bags"]),
        ("email Jo, buy soap, book the MOT", ["email Jo", "buy soap", "book the MOT"]),
    ],
)
async def test_adding(person, message, titles):
    assert (await person.says(message)).agent == "entropy"
    assert await person.tasks() == titles and await person.reminders() == []


@pytest.mark.parametrize(
    "message",
    ["i have to say that was fun", "my brother needs to move house", "do i need to buy milk?",
     "add Mary to my phone plan", "play some jazz"],
)  # fmt: skip
async def test_other_talk_adds_nothing(person, message):
    await person.says(message)
    assert await person.tasks() == []


@pytest.mark.parametrize(
    ("message", "gone"),
    [
        ("done with the dentist thing", ["call the dentist"]),
        ("finally rang the plumber!!", ["call the plumber"]),
        ("bought cat food, so relieved", ["buy cat food"]),
        ("filed my taxes", ["taxes"]),
        ("the dentsit one is done", ["call the dentist"]),
        ("done 1 and 3", ["call the dentist", "taxes"]),
        ("tick off the last one", ["call the plumber"]),
        ("finished taxes and the dentist", ["call the dentist", "taxes"]),
        ("called the dentist, tick it off", ["call the dentist"]),
    ],
)
async def test_finishing(busy, message, gone):
    assert (await busy.says(message)).intents == ["task.done"]
    assert await busy.tasks() == [title for title in TITLES if title not in gone]


@pytest.mark.parametrize(
    "message",
    ["didnt call the dentist", "started the taxes", "missed the dentist", "are the taxes done",
     "finished half the taxes", "need to get the taxes done", "paid the dentist", "called dad",
     "sam finished his taxes", "done 9", "done with the call", "done"],
)  # fmt: skip
async def test_nothing_is_ticked_off_in_doubt(busy, message):
    await busy.says(message)
    assert (await busy.tasks())[:4] == TITLES


async def test_when_two_could_be_meant_it_asks_and_a_tap_answers(busy):
    asked = await busy.says("done with the call")
    assert asked.choices == ["call the dentist", "call the plumber", "None of these"]
    await busy.says("2")
    assert await busy.tasks() == TITLES[:3]


async def test_rewording_shelving_and_removing(busy):
    await busy.says("change the cat food one to buy kitten food")
    await busy.says("shelve taxes")
    await busy.says("remove the plumber thing")
    assert await busy.tasks() == ["call the dentist", "buy kitten food"]
    assert "taxes" in (await busy.says("show the shelf")).text
    await busy.says("bring back taxes")
    assert await busy.tasks() == ["call the dentist", "buy kitten food", "taxes"]


async def test_clearing_the_list_asks_first(busy):
    await busy.says("clear my list")
    await busy.says("no")
    assert await busy.tasks() == TITLES


async def test_a_task_and_its_reminder_end_together_whichever_is_answered(person):
    await person.says("i need to ring the bank at 11 and collect the parcel at 2pm")
    await person.says("remove the parcel thing")
    await person.waits(days=1)
    assert len(person.received()) == 1
    await person.says("done")
    assert await person.tasks() == []


async def test_a_reminder_with_no_subject_is_about_the_task_just_added(person):
    await person.says("i need to call the bank, remind me at 3")
    await person.says("rename the bank thing to call the building society")
    assert await person.reminders() == [("call the building society", "2027-03-02T15:00")]


async def test_a_pasted_document_is_refused_whole(person):
    reply = await person.says("todo:\n" + "\n".join(f"fix bug {n}" for n in range(101)))
    assert "101 items" in reply.text and await person.tasks() == []


async def test_got_it_is_no_report_of_having_got_something(person):
    await person.says("i need to get a new passport")
    await person.says("ok got it")
    assert await person.tasks() == ["get a new passport"]


@pytest.mark.parametrize(
    ("message", "said"),
    [
        ("add oil the gate to my list for friday", "“oil the gate”, with a reminder Fri 5 Mar"),
        ("put oil the gate on tomorrow's list", "“oil the gate”, with a reminder Wed 3 Mar"),
        ("add oil the gate to my list by thursday", "“oil the gate”, which is due Thu 4 Mar"),
        ("stick oil the gate on todays list", "“oil the gate”, which is due today"),
        ("i need to oil the gate today", "“oil the gate”, which is due today"),
        ("add file the notes from today", "“file the notes from today”."),
        ("add return what i bought today", "“return what i bought today”."),
    ],
)
async def test_the_day_for_a_task_is_no_part_of_its_title(person, message, said):
    assert said in (await person.says(message)).text


@pytest.mark.parametrize("filler", ["right", "alright", "phew", "quick"])
async def test_a_filler_before_a_list_is_not_offered_as_one_more_item(person, filler):
    reply = await person.says(f"{filler}. gotta oil the gate and chase the glazier")
    assert await person.tasks() == ["oil the gate", "chase the glazier"]
    assert not reply.choices
