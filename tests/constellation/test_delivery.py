"""Getting a reminder to the person when no chat is open, or a channel or the disk fails."""

import asyncio
from datetime import timedelta

from constellation.channels.channel import DeliveryFailed
from tests.full_disk import FULL, full_disk


class Desktop:
    def __init__(self):
        self.shown = asyncio.Queue()

    async def ring(self, message):
        self.shown.put_nowait(message.glance)


async def chat_opens(person):
    person.simulation.is_open = True
    await person.simulation.catch_up()


async def test_with_no_chat_open_each_reminder_waits_once_and_says_it_is_late(person):
    await person.says("remind me every hour to drink")
    await person.says("keep on at me about the bins")
    person.simulation.is_open = False
    await person.waits(hours=5, minutes=30)
    assert (await person.runtime.status()).waiting == 2
    await chat_opens(person)
    [digest] = person.received()
    assert "“the bins”, from 9:10 am" in digest.text and "“drink”, from 2:00 pm" in digest.text
    assert (await person.runtime.status()).waiting == 0


async def test_what_was_dealt_with_while_it_waited_is_not_sent(person):
    await person.says("remind me at 10 to call the vet")
    person.simulation.is_open = False
    await person.waits(until="10:05")
    await person.says("done")
    await chat_opens(person)
    assert person.received() == []


async def test_a_channel_that_fails_is_tried_again_until_it_takes_it(person, monkeypatch):
    await person.says("remind me at 10 to call the vet")
    tries = []

    async def refuse(message):
        tries.append(message.id)
        raise DeliveryFailed

    with monkeypatch.context() as patch:
        patch.setattr(person.simulation, "send", refuse)
        await person.waits(until="10:10")
    assert 10 < len(tries) < 20 and len(set(tries)) == 1
    await person.waits(hours=1)
    [message] = person.received()
    assert "call the vet" in message.text


async def test_the_scheduler_rings_the_desktop_and_the_reminder_still_waits_for_a_chat(person):
    desktop = Desktop()
    person.runtime.attach_bell(desktop)
    await person.says("remind me at 10 to call the vet")
    person.simulation.is_open = False
    async with person.runtime.running(), asyncio.timeout(30):
        person.simulation.clock.instant = person.simulation.now.replace(hour=10)
        person.runtime.channel_opened()
        assert await desktop.shown.get() == "call the vet"
    await chat_opens(person)
    assert len(person.received()) == 1 and desktop.shown.empty()


async def heartbeats(person, number, minutes=1):
    for _ in range(number):
        person.simulation.clock.instant += timedelta(minutes=minutes)
        await person.runtime.tick()
        await person.runtime.deliver()


async def test_when_nothing_can_be_written_it_says_so_and_still_rings(person):
    await person.says("remind me at 10 to call the vet")
    await person.waits(until="09:59")
    with full_disk():
        await heartbeats(person, 3)
    warning, reminder = person.received()
    assert warning.text == FULL and "call the vet" in reminder.text


async def test_what_waited_is_sent_once_from_a_full_disk_and_not_again_after(person):
    await person.says("remind me at 10 to call the vet")
    await person.says("remind me at 10:07 to feed the cat")
    person.simulation.is_open = False
    await person.waits(until="10:05")
    person.simulation.is_open = True
    with full_disk():
        await heartbeats(person, 4)
    vet, warning, cat = person.received()
    assert "the vet" in vet.text and warning.text == FULL and "the cat" in cat.text
    await heartbeats(person, 1)
    assert not any("the vet" in message.text for message in person.received())


async def test_a_check_in_is_not_repeated_at_each_heartbeat_of_a_full_disk(person):
    await person.says("focus on the report for 90 minutes")
    await person.says("check in every 10 minutes")
    await person.waits(minutes=9)
    with full_disk():
        await heartbeats(person, 4)
    warning, check_in = person.received()
    assert warning.text == FULL and "report" in check_in.text
