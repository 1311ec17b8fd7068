"""An import or an erasure holds the database for seconds. What comes meanwhile is only late."""

import asyncio
import threading
from datetime import timedelta

import pytest

from constellation.channels.discord import posting
from constellation.channels.terminal.chats import OpenChats
from constellation.ipc.client import Client, NotAnswering
from constellation.ipc.server import Server
from constellation.values import Inbound
from tests.fake_discord import until


@pytest.fixture
async def hold(phone):
    """Takes the database until the event that it gives is set."""
    taken, release, holding = threading.Event(), threading.Event(), []

    async def take():
        work = phone.person.runtime.transactions.run(lambda _: taken.set() or release.wait(60))
        holding.append(asyncio.create_task(work))
        await until(taken.is_set)
        return release

    yield take
    release.set()
    await asyncio.gather(*holding)


async def test_a_dm_a_press_and_a_reminder_each_count_once(phone, fake, hold):
    person = phone.person
    await phone.says("remind me in 5 minutes to stretch")
    await phone.says("remind me in 10 minutes to feed the cat")
    rung = await phone.gets(minutes=5)
    release = await hold()
    await fake.press(rung, "Done")
    await fake.dm("i need to oil the gate")
    person.simulation.clock.instant += timedelta(minutes=6)
    ticking = asyncio.create_task(person.runtime.tick())
    # Discord gives a press three seconds, so it is acknowledged without the database.
    await until(lambda: fake.callbacks)
    release.set()
    await ticking
    await fake.next(2)
    await phone.settled()
    [late] = fake.unread()
    assert "late" in late["content"] and "feed the cat" in late["content"]
    assert await person.tasks() == ["oil the gate"]
    assert "stretch" not in dict(await person.reminders())


async def test_a_post_that_gives_up_waiting_for_it_still_arrives_once(
    phone, fake, hold, monkeypatch
):
    person, post, held = phone.person, posting.Poster.post, []
    await phone.says("remind me in 5 minutes to stretch")

    async def post_while_held(*args):
        with monkeypatch.context() as patch:
            patch.setattr(posting, "PATIENCE_SECONDS", 0.01)
            held.append(await hold())
            try:
                await post(*args)
            finally:
                held[0].set()

    with monkeypatch.context() as patch:
        patch.setattr(posting.Poster, "post", post_while_held)
        await person.waits(minutes=5)
    assert "stretch" in (await fake.next())["content"] and held
    await person.waits(minutes=2)
    assert fake.unread() == []


async def test_commands_wait_their_turn_and_are_not_told_that_pattern_is_stuck(phone, hold):
    person = phone.person
    server = Server(person.home, OpenChats(), on_stop=lambda _: None)
    server.serve(person.runtime)
    await server.listen()
    clients = [await asyncio.to_thread(Client.connect, person.home) for _ in range(5)]
    line, status, welcome, tools, talk = clients
    for client in (status, welcome, tools):
        client._patience = 0.01
    message = Inbound("terminal", "1", "i need to oil the gate", person.simulation.clock.now())
    release = await hold()
    asks = [status.status, welcome.welcome, tools.tools, lambda: talk.hear(message, repr)]
    answers = asyncio.gather(*map(asyncio.to_thread, asks))
    await until(lambda: server._requests_in_runtime == len(asks))
    # A prompt can't wait. It is far more patient than the others would have been.
    with pytest.raises(NotAnswering):
        await asyncio.to_thread(line.status, 0.2)
    await asyncio.to_thread(line.greet)
    release.set()
    assert "oil the gate" in (await answers)[-1].text
    for client in clients:
        client.close()
    await server.close(None)
