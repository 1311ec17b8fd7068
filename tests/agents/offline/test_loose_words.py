"""Messages that no phrase holds, through the whole turn, with the real embedder."""

import pytest


@pytest.fixture
async def person(new_person):
    person = await new_person(embedder="default")
    if await person.runtime.indexer.embeddings_of(["ready?"]) is None:
        pytest.skip("the embedder couldn't be downloaded")
    return person


def wrote(reply):
    return [action.op for action in reply.actions if action.writes]


async def test_a_loose_request_gets_its_slots(person):
    await person.says("could you get descale the iron onto my list")
    await person.says("i'll totally forget to phone nan at 6pm so give me a shout")
    assert await person.tasks() == ["descale the iron"]
    assert await person.reminders() == [("phone nan", "2027-03-02T18:00")]
    assert "12 minutes" in (await person.says("count me down from 12 minutes")).text
    assert "£400" in (await person.says("shot over an invoice to acme for 400 quid")).text
    assert (await person.says("my nephew theo was born on the 4th of july")).intents == [
        "person.date"
    ]


async def test_what_only_resembles_a_dose_never_logs_one(person):
    for text in (
        "never did get my tablets down me",
        "should i take them?",
        "my sister took hers",
        "my son knocked back his ritalin",
        "imagine if i knocked back my meds on time",
        "gonna knock back my meds in a sec",
        "took my meds to the office with me",
    ):
        assert wrote(await person.says(text)) == [], text
    assert wrote(await person.says("knocked back my vyvanse with some juice")) == ["care.log"]


async def test_a_report_of_something_never_listed_is_understood_and_changes_nothing(person):
    reply = await person.says("finally descaled the coffee machine, go me")
    assert (reply.intents, wrote(reply)) == (["task.done"], [])
    assert "can't find" in reply.text


async def test_venting_gets_a_kind_word_and_what_cant_be_done_is_said(person):
    for text in ("my boss is such a pain", "i need to calm down"):
        reply = await person.says(text)
        assert (reply.intents, reply.actions) == ([], []), text
    assert "can't see the weather" in (await person.says("will it rain later")).text
    assert "can't send" in (await person.says("can you text my mum")).text
    await person.says("yes")
    assert await person.tasks() == ["text my mum"]


async def test_doubt_asks_once_and_the_answer_is_remembered(person):
    asked = await person.says("chalk up 2 hours to acme")
    assert "Is this what you meant?" in asked.text and wrote(asked) == []
    assert wrote(await person.says("yes")) == ["hours.add", "wording.learn"]


async def test_two_loose_requests_in_one_message_are_both_met(person):
    reply = await person.says("count me down from 5 minutes. also rattle off my to dos")
    assert reply.intents == ["timer.start", "task.list"]


async def test_under_another_embedder_the_words_alone_are_used(new_person):
    person = await new_person(embedder="sentence-transformers", embedder_model="/no/such/model")
    assert (await person.says("rattle off all my to dos")).intents == ["task.list"]


async def test_a_statement_is_kept_and_a_request_about_the_list_is_no_new_task(new_person):
    person = await new_person(embedder="default")
    for said, intents in [
        ("the plumber was in a funny mood", []),
        ("i keep losing at the same boss fight", []),
        ("toss out all the things on my list", ["task.remove"]),
        ("check my diary and tell me whether friday is clear", ["agenda"]),
    ]:
        assert (await person.says(said)).intents == intents, said
    assert await person.tasks() == []
    await person.says("the plumber seemed rushed")
    hits = (await person.calls("search", query="plumber"))["hits"]
    assert sum("the plumber" in hit["text"] for hit in hits) == 2


async def test_a_question_about_something_else_is_not_answered_from_the_care_log(person):
    reply = await person.says("how many times have i snoozed stuff")
    assert "care.ask" not in [action.op for action in reply.actions]
    assert "no record of water" in (await person.says("how many glasses have i had")).text
    assert "no record of water" in (await person.says("have i had any juice")).text
    assert "no record of food" in (await person.says("have i had a proper feed today")).text
