"""Nothing lost and nothing done twice, whatever a message holds and whenever things fail."""

import asyncio
from datetime import timedelta

import pytest

from agents.offline import turn as offline
from constellation import turns
from constellation.channels.channel import DeliveryFailed
from constellation.values import Inbound
from memory import inbox
from memory.errors import StorageError
from tests.full_disk import full_disk


def inbound(person, text, id_="m1", ago=0):
    return Inbound("test", id_, text, person.simulation.clock.now() - timedelta(minutes=ago))


async def hear(person, message):
    replies = []

    async def answer(reply):
        replies.append(reply)

    await person.runtime.hear(message, answer)
    return replies[0]


async def stored_but_not_handled(person, text, attempts=1):
    for _ in range(attempts):
        await person.runtime.transactions.run(
            lambda ctx: inbox.admit(ctx.session, "test", "m1", text, ctx.now)
        )


async def limit_pages(person, pages):
    def limit(ctx):
        ctx.session.connection().exec_driver_sql(f"PRAGMA max_page_count = {pages}")

    await person.runtime.transactions.run(limit)


async def test_the_same_message_sent_again_gets_the_same_reply_and_acts_once(person):
    message = inbound(person, "timer 5 min")
    first, second = await asyncio.gather(hear(person, message), hear(person, message))
    await person.laptop_sleeps(minutes=1)
    assert first == second == await hear(person, message)
    assert len((await person.runtime.status()).timers) == 1


async def test_a_message_is_read_against_the_time_it_was_sent(person):
    await hear(person, inbound(person, "remind me in 30 minutes to stir", ago=20))
    assert await person.reminders() == [("stir", "2027-03-02T09:10")]


async def test_a_message_stored_before_a_crash_is_handled_and_answered_after_it(person):
    await stored_but_not_handled(person, "remind me in 30 minutes to stir")
    await person.laptop_sleeps(minutes=10)
    [reply] = person.received()
    assert reply.kind == "reply" and await person.reminders() == [("stir", "2027-03-02T09:30")]


async def test_a_message_that_keeps_crashing_the_daemon_is_set_aside(person):
    await stored_but_not_handled(person, "add poison", attempts=inbox.MAX_ATTEMPTS)
    await person.laptop_sleeps(minutes=1)
    [reply] = person.received()
    assert "“add poison”, so nothing was set" in reply.text and await person.tasks() == []
    assert "add poison" in (await person.says("what did I say about poison")).text


async def test_a_message_that_cannot_even_be_set_aside_does_not_stop_a_start(person, monkeypatch):
    await person.says("remind me at 10 to call the vet")
    await stored_but_not_handled(person, "add poison")
    monkeypatch.setattr(turns, "handle", lambda *_, **__: 1 / 0)
    await person.laptop_sleeps(until="10:00")
    [reminder] = person.received()
    assert "call the vet" in reminder.text


@pytest.mark.parametrize("room", [0, 1, 2])
async def test_a_start_on_a_full_disk_keeps_what_a_crash_left_until_there_is_room(person, room):
    await stored_but_not_handled(person, "add buy soap")
    await person.simulation.power_off()
    with full_disk(after_commits=room):
        await person.simulation._open()
    await person.runtime.finish_leftovers()
    await person.waits(minutes=1)
    [reply] = person.received()
    assert "buy soap" in reply.text and await person.tasks() == ["buy soap"]


async def test_a_message_that_was_refused_is_not_carried_out_at_the_next_start(person):
    with full_disk(after_commits=1), pytest.raises(StorageError):
        await person.says("add buy soap")
    await person.runtime.finish_leftovers()
    await person.laptop_sleeps(minutes=1)
    assert person.received() == [] and await person.tasks() == []


async def test_a_reply_that_could_not_be_marked_is_not_sent_again(person):
    with full_disk(after_commits=2):
        await hear(person, inbound(person, "add buy soap"))
    await person.simulation.catch_up()
    await person.laptop_sleeps(minutes=1)
    assert person.received() == [] and await person.tasks() == ["buy soap"]


async def test_a_fault_half_way_through_a_turn_leaves_none_of_it(person, monkeypatch):
    def fail(*_):
        raise RuntimeError

    with monkeypatch.context() as patch:
        patch.setattr(offline, "_settle_floor", fail)
        assert "nothing was set" in (await person.says("i need to buy soap and ring Jo")).text
    assert await person.tasks() == []
    await person.says("add buy soap")
    assert await person.tasks() == ["buy soap"]


async def test_a_reply_whose_asker_has_gone_reaches_the_next_chat(person):
    async def gone(_):
        raise DeliveryFailed

    await person.runtime.hear(inbound(person, "add buy soap"), gone)
    await person.laptop_sleeps(minutes=1)
    [reply] = person.received()
    assert "buy soap" in reply.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (" \t\n\x1b[2J", "empty"),
        ("add " + "x" * 10_000, "10,000 characters"),
        ("add " + "word " * 400_000, "10,000 characters"),
        ("add \x00\x01\x02\x03\udcff\udcfe\x7f", "binary"),
    ],
    ids=["nothing", "blank", "long", "enormous", "binary"],
)
async def test_unusable_text_gets_one_sentence(person, text, cause):
    reply = await person.says(text)
    assert cause in reply.text and reply.text.count(". ") == 0 and "\n" not in reply.text
    assert await person.tasks() == []


async def test_escape_sequences_are_dropped_and_the_words_kept(person):
    await person.says("add \x1b[31mbuy\x1b[0m \x1b]0;title\x07soap\u202e'); DROP TABLE tasks")
    assert (await person.tasks())[0].startswith("buy soap')")


async def test_a_full_disk_is_named_and_loses_nothing_confirmed(person):
    await person.says("add buy soap")
    await limit_pages(person, 1)
    with pytest.raises(StorageError, match="full"):
        await person.says("remember that " + "x" * 9000)
    await limit_pages(person, 10**6)
    await person.says("add buy stamps")
    await person.laptop_sleeps(minutes=1)
    assert await person.tasks() == ["buy soap", "buy stamps"] and person.received() == []


async def test_a_crisis_is_answered_even_from_a_full_disk(person):
    await limit_pages(person, 1)
    reply = await person.says("x " * 4000 + ". i want to die")
    assert "116 123" in reply.text


async def test_a_failure_to_warm_up_costs_no_message(person, monkeypatch):
    tries = []

    def fail():
        tries.append(1)
        raise OSError

    monkeypatch.setattr("constellation.turns.warm_up", fail)
    async with person.runtime.running():
        for id_ in ("m1", "m2"):
            reply = await hear(person, inbound(person, f"remind me to ring {id_} at 5pm", id_))
            assert [action.op for action in reply.actions] == ["reminder.add"]
    assert tries == [1]
