"""Nothing is erased that the person hasn't seen and agreed to."""

import pytest

from memory.archive.store import NOTE, Entry
from memory.errors import PatternError
from tools.erasing.targets import for_words


@pytest.fixture
async def person(person):
    await person.says("remember that Sam likes figs")
    return person


async def notes(person):
    return (await person.calls("recall.list"))["total"]


@pytest.mark.parametrize(
    "said",
    [
        "erase everything about Sam",
        "please forget everything you know about sam",
        "delete everything i told you about “Sam” for good",
        "wipe all mentions of Sam",
        "forget i ever mentioned Sam",
        "forget about Sam forever",
        "erase Sam from your memory",
        "permanently delete that note",
        "erase that note",
        "erase that",
        "permanently delete the note about figs",
        "delete the figs note for good",
    ],
)
async def test_a_request_only_shows_and_asks(person, said):
    reply = await person.says(said)
    assert "“Sam likes figs”" in reply.text and "can't be undone" in reply.text and reply.private
    await person.says("no")
    await person.says("yes")
    assert await notes(person) == 1


async def test_a_bare_forget_that_is_an_undo(person):
    assert (await person.says("forget that")).actions[0].op == "undo"


async def test_what_came_after_the_preview_is_shown_before_it_goes(person):
    await person.says("erase everything about Sam")
    await person.runtime.call("recall.insert", {"text": "Sam moved"}, actor="flux")
    reply = await person.says("yes")
    assert "nothing is erased yet" in reply.text and "Sam moved" in reply.text
    await person.says("yes")
    assert await notes(person) == 0


async def test_a_late_yes_asks_again(person):
    await person.says("erase everything about Sam")
    await person.waits(hours=1)
    assert "nothing is erased yet" in (await person.says("ok")).text


async def test_a_preview_of_other_words_confirms_nothing(person):
    confirm = (await person.calls("erase.preview", words="figs"))["confirm"]
    assert not (await person.calls("erase.confirm", **confirm | {"words": "Sam"}))["is_erased"]


async def test_an_agent_cannot_erase(person):
    confirm = (await person.calls("erase.preview", words="Sam"))["confirm"]
    with pytest.raises(PatternError, match="Only the person"):
        await person.runtime.call("erase.confirm", confirm, actor="flux")


@pytest.mark.parametrize("words", ["the", "done", "it is", "x", "?!", "me", "everything"])
async def test_common_words_are_refused(person, words):
    with pytest.raises(PatternError, match="nothing is erased"):
        await person.calls("erase.preview", words=words)


async def test_erase_everything_does_not_just_clear_the_tasks(person):
    await person.says("i need to buy milk")
    assert "one subject at a time" in (await person.says("erase everything")).text
    assert await person.tasks() == ["buy milk"]


async def test_a_word_in_nearly_everything_is_refused(person):
    entries = [Entry(NOTE, f"diary {n}", person.simulation.now) for n in range(60)]
    await person.runtime.transactions.run(lambda ctx: [*map(ctx.archive.put, entries)])
    assert "nearly everything" in (await person.says("erase everything about diary")).text


async def test_a_request_that_finds_nothing_leaves_nothing(person, left_of):
    assert "nothing to erase" in (await person.says("erase everything about Zanzibar")).text
    assert left_of(person, "zanzibar") == []


@pytest.mark.parametrize(
    ("words", "hit", "miss"),
    [
        ("sam", "SAM's car", "the same Samuel"),
        ("Don", "ask don.", "I don't know"),
        ("cafe", "CAFÉ", "cafeteria"),
        ("Zoë", "zoe\u0308 and", "zoey"),
        ("my old flat", "the old\nflat", "old and flat"),
        ("wi-fi", "WiFi", "wife"),
        ("护照", "我的护照在", "照护"),
        ("sam", "我和Sam去", "balsam"),
        ("🎂", "cake🎂", "cake"),
        ("a+b (c)", "a+b (c)", "aab c"),
        ("Ольга", "ОЛЬГА", "Ольгам"),
    ],
)
def test_words_match_whole_in_any_case(words, hit, miss):
    finder = for_words(words).words
    assert finder.search(hit) and not finder.search(miss)


async def test_all_that_is_held_can_be_seen(person):
    await person.says("i need to buy milk")
    await person.says("remove buy milk")
    reply = await person.says("show me everything you know about me")
    assert "Notes (1)" in reply.text and "Tasks (1)" in reply.text
    assert "buy milk" in (await person.says("show all the tasks you hold")).text
