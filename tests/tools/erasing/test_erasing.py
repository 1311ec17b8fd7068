"""What an erasing removes, down to the bytes, and what it leaves working."""

import random

import pytest

from constellation.values import Inbound
from memory.archive.store import NOTE, Embedding, Entry, Filter
from tools.erasing import copies


async def tell(person, *messages):
    for message in messages:
        await person.says(message)


@pytest.mark.parametrize("embedder", ["off", "default"])
async def test_a_subject_leaves_every_place_that_held_it(new_person, erase, left_of, embedder):
    person = await new_person(embedder=embedder)
    await tell(
        person,
        'remember that Zanzibar said "hello"\nand has scrofula',
        "remember that the spare key is under the blue pot",
        "i need to email ZANZIBAR, buy milk",
        "remind me in 5 minutes to ring zanzibar's mum",
        "remind me every day at 8pm to text Zanzibar",
        "start a block called trip: passport",
        "add lunch with Zanzibar in Timbuktu to my trip block",
        "start a block called zanzibar plans: marzipan",
        "my safety plan is: breathe\ncall Zanzibar",
        "the weather made Zanzibar grumpy",
        "what did i say about zanzibar",
        "show everything you hold about me",
    )
    await person.calls("recall.insert", text="tagged quokka", tags=["zanzibar"])
    await person.waits(days=1)
    person.received()
    await person.says("remind me to thank Zanzibar")
    person.home.drafts.mkdir()
    (person.home.drafts / "trip.2.txt").write_text("see Zanzibar")
    gone = ("zanzibar", "scrofula", "timbuktu", "marzipan", "grumpi", "grumpy", "quokka")
    assert left_of(person, *gone) == list(gone)

    preview, _ = await erase(person, "forget everything about Zanzibar")

    assert "will no longer ring" in preview and "“text Zanzibar”" in preview
    assert left_of(person, *gone) == []
    assert await person.tasks() == ["buy milk"] and await person.reminders() == []
    assert (await person.calls("block.show", label="trip"))["text"] == "passport"
    assert (await person.says("show my safety plan")).text.endswith("\nbreathe")
    assert "blue pot" in (await person.says("where is my spare key")).text
    assert "can't take back erasing" in (await person.says("undo")).text
    await person.waits(days=2)
    assert person.received() == [] and left_of(person, *gone) == []


async def test_a_note_goes_with_its_earlier_wordings_and_quotations(person, erase, left_of):
    await tell(
        person,
        "remember that the locker is in Timbuktu",
        "change that note to the locker is in Zanzibar",
        "remember that the cat is called Marzipan",
        "my notes",
        "where is my locker",
    )
    await erase(person, "permanently delete that note")
    assert left_of(person, "timbuktu", "zanzibar", "locker", "marzipan") == ["marzipan"]


async def test_a_deleted_note_can_still_be_erased(person, erase, left_of):
    await tell(person, "remember that the pin is Zanzibar", "delete that note")
    await erase(person, "permanently delete it")
    await person.says("undo")
    assert left_of(person, "zanzibar") == []


async def test_a_reminder_goes_with_its_ringing(person, erase, left_of):
    await person.says("remind me in 5 minutes to ring Zanzibar")
    await person.waits(minutes=6)
    await erase(person, "delete that for good")
    assert left_of(person, "zanzibar") == []


@pytest.mark.parametrize("days", [0, 40])
async def test_a_block_goes_with_the_talk_about_it(person, erase, left_of, days):
    await tell(
        person,
        "start a block called trip: Zanzibar",
        "change Zanzibar to Timbuktu in my trip block",
        "what do you know about me",
        "search timbuktu",
        "i need to plan the trip",
    )
    await person.waits(days=days)
    await erase(person, "erase my trip block")
    assert left_of(person, "zanzibar", "timbuktu") == []
    assert await person.tasks() == ["plan the trip"]


async def test_a_core_block_is_emptied_and_still_works(person, erase, left_of):
    await person.says("set my current state to Zanzibar")
    await erase(person, "erase my current state")
    await person.says("set my current state to calm")
    assert left_of(person, "zanzibar") == []
    assert (await person.calls("block.show", label="current_state"))["text"] == "calm"


async def test_the_safety_plan_can_be_erased(person, erase, left_of):
    await tell(person, "my safety plan is: call Timbuktu", "my safety plan is: call Zanzibar")
    await person.says("show my safety plan")
    await erase(person, "permanently delete my safety plan")
    assert left_of(person, "zanzibar", "timbuktu") == []


async def test_the_programs_own_words_break_nothing(person, erase):
    await tell(person, "hi", "remind me every day at 10am to stretch", "i need to buy milk")
    for word in ("london", "open", "waiting", "daily", "task"):
        await person.says(f"erase everything about {word}")
        await person.says("yes")
    await person.waits(until="10:01")
    assert await person.tasks() == ["buy milk"] and "stretch" in person.received()[0].text


async def test_a_message_sent_again_after_its_reply_was_erased_is_not_redone(person, erase):
    replies = []

    async def answer(reply):
        replies.append(reply.text)

    message = Inbound("discord", "1", "remember that Zanzibar is back", person.simulation.now)
    await person.runtime.hear(message, answer)
    _, said = await erase(person, "erase everything about Zanzibar")
    await person.runtime.hear(message, answer)
    assert replies[1] == "That has been erased." and "Discord" in said


async def test_the_copies_beyond_reach_are_named(new_person, erase, left_of):
    person = await new_person()
    await person.runtime.transactions.run(lambda ctx: copies.record(ctx, "a model provider"))
    note = Entry(NOTE, "likes figs", person.simulation.now, origin="/notes/zanzibar.md")
    await person.runtime.transactions.run(lambda ctx: ctx.archive.put(note))
    (backup := person.home.backups / "old.db").touch()
    preview, said = await erase(person, "erase everything about Zanzibar")
    assert "/notes/zanzibar.md" in preview and left_of(person, "zanzibar") == []
    assert all(copy in said for copy in (str(backup), "provider", "scrollback", "imported"))


async def test_no_word_is_left_in_a_large_and_well_used_file(person, erase, left_of):
    chance = random.Random(1)
    secrets = [f"zq{number:04}x" for number in range(1500)]

    def fill(ctx):
        for secret in secrets:
            padding = " ".join(f"w{chance.randrange(3000)}" for _ in range(chance.randrange(40)))
            for text in (f"Zanzibar {secret} {padding}", padding):
                entry = ctx.archive.put(Entry(NOTE, text, ctx.now))
                ctx.archive.put_vector(entry, Embedding("a", [1.0, entry.id % 7 - 3.0]))

    def nearest(ctx):
        return ctx.archive.nearest(Embedding("a", [1.0, 1.0]), Filter(), 1300)

    await person.runtime.transactions.run(fill)
    await erase(person, "erase everything about Zanzibar")
    assert left_of(person, "zanzibar", "zq00", "zq01", "zq05", "zq09", "zq10", "zq14") == []
    assert len(await person.runtime.transactions.run(nearest)) == 1300


async def test_no_page_of_the_word_index_is_still_labelled_by_an_erased_word(
    person, erase, left_of
):
    def fill(ctx):
        for number in range(1000):
            ctx.archive.put(Entry(NOTE, f"w{number} w{number}a w{number}b", ctx.now))
            ctx.archive.put(Entry(NOTE, f"Zanzibar w{number}qqa w{number}qqb", ctx.now))
        ctx.archive.rewrite_words()

    await person.runtime.transactions.run(fill)
    await erase(person, "erase everything about Zanzibar")
    assert left_of(person, *(f"w{number}q" for number in range(100, 1000))) == []
    assert (await person.calls("search", query="w500a"))["hits"]
