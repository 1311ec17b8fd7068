"""Things that are said to a companion and ask for no operation, or for an unusual one."""

import pytest


@pytest.mark.parametrize(
    "news",
    [
        "ive just been made redundant",
        "our rabbit died last night",
        "my dad is in hospital",
        "i failed my driving test again",
        "we had to put the cat down today",
    ],
)
async def test_hard_news_is_met_kindly_and_can_be_found_again(person, news):
    assert (await person.says(news)).text.startswith("I'm so sorry")
    assert await person.tasks() == await person.reminders() == []
    assert news in [hit["text"] for hit in (await person.calls("search", query=news))["hits"]]


@pytest.mark.parametrize("text", ["my phone died", "i lost my keys", "my car is in hospital"])
async def test_a_mishap_is_no_bereavement(person, text):
    assert "so sorry" not in (await person.says(text)).text


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("can anyone else read what i tell you", "kept on the machine that I run on"),
        ("do you share my notes with google?", "kept on the machine that I run on"),
        ("please stop spotting patterns", "enabled = false"),
        ("new here, no idea how this works", "remind me"),
        ("how do i back up my data", "pattern backup"),
    ],
)
async def test_a_question_about_pattern_itself_is_answered(person, text, answer):
    assert answer in (await person.says(text)).text


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Raj and Mia's anniversary is 9 June", "Raj's anniversary: 9 Jun"),
        ("James and Mia's anniversary is 9 June", "James's anniversary: 9 Jun"),
        ("me and Jo's anniversary is 9 June", "Your anniversary: 9 Jun"),
        ("my grandparents' anniversary is 9 June", "Your grandparents' anniversary: 9 Jun"),
        ("my boss's birthday is 9 June", "Your boss's birthday: 9 Jun"),
    ],
)
async def test_whose_date_it_is(person, text, kept):
    assert (await person.says(text)).text.startswith(kept)


async def test_taking_it_back_answers_no(new_person):
    person = await new_person(embedder="default")
    assert (await person.says("took em just now")).choices == ["Yes", "No"]
    reply = await person.says("wait no i didnt")
    assert (reply.actions, reply.choices) == ([], [])


async def test_a_time_beside_other_news_moves_no_reminder(person):
    await person.says("remind me at 4pm to ring the vet")
    await person.says("i swim most mondays, 7pm")
    assert await person.reminders() == [("ring the vet", "2027-03-02T16:00")]


@pytest.mark.parametrize("text", ["sorry thats wrong, 5pm", "wrong time, i meant 5pm", "oh, 5pm"])
async def test_a_wrong_time_is_put_right_and_the_reminder_stays(person, text):
    await person.says("remind me at 4pm to ring the vet")
    await person.says(text)
    assert await person.reminders() == [("ring the vet", "2027-03-02T17:00")]


async def test_an_errand_with_a_day_is_no_question_about_the_day(new_person):
    person = await new_person(embedder="default")
    await person.says("ring gran sunday afternoon")
    await person.says("yes")
    assert await person.reminders() == [("ring gran", "2027-03-07T15:00")]


async def test_it_is_the_dose_that_was_just_asked_about(person):
    await person.says("did i take my lamotrigine")
    assert "lamotrigine, at 8:00 am" in (await person.says("oh yeah i took it around 8")).text


async def test_a_dose_told_twice_rings_once(person):
    await person.says("i take sertraline at 10pm")
    await person.says("i take my sertraline every night at 10")
    assert await person.reminders() == [("take sertraline", "2027-03-02T22:00")]
