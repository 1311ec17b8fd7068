"""A person with a phone: the real runtime and discord.py client, against the loopback fake."""

from contextlib import AsyncExitStack

import pytest

from constellation import keys
from constellation.channels import discord
from constellation.channels.discord import channel, session
from tests import loopback
from tests.fake_discord import FAMILY, PERSON, TOKEN, FakeDiscord, until


class Phone:
    def __init__(self, person, fake):
        self.person, self.fake = person, fake
        self._link = AsyncExitStack()

    @property
    def channel(self):
        return self.person.runtime._courier.channels[-1]

    async def connect(self):
        settings, runtime = self.person.simulation._settings, self.person.runtime
        await self._link.enter_async_context(discord.attached(self.person.home, settings, runtime))
        await until(lambda: self.channel.is_open and self.fake.sockets and self.fake.commands)
        await self.settled()

    async def disconnect(self):
        await self._link.aclose()
        await until(lambda: not self.fake.sockets)

    async def settled(self):
        """Let the turn in hand end, and what it made due be sent."""
        if self.channel._session:
            await self.channel._session._conversation.idle()
        await self.person.simulation.catch_up()

    async def answer(self):
        message = await self.fake.next()
        await self.settled()
        return message

    async def says(self, text, **options):
        await self.fake.dm(text, **options)
        return await self.answer()

    async def presses(self, message, label):
        await self.fake.press(message, label)
        return await self.answer()

    async def gets(self, **span):
        """Let time pass, and give the one DM that comes."""
        await self.person.waits(**span)
        [message] = self.fake.unread()
        return message


@pytest.fixture
async def fake(monkeypatch):
    async with FakeDiscord() as fake:
        loopback.confine(fake.port, monkeypatch.setattr)
        monkeypatch.setattr(channel, "FIRST_WAIT_SECONDS", 0.01)
        monkeypatch.setattr(session, "LOOK_SECONDS", 0.05)
        yield fake


@pytest.fixture
async def new_phone(new_person, fake):
    async with AsyncExitStack() as stack:

        async def make(**settings):
            targets = {"Family": FAMILY, "gone": FAMILY + 1}
            person = await new_person(discord={"user": PERSON, "targets": targets}, **settings)
            person.simulation.name, fake.now = "terminal", person.simulation.clock.now
            keys.store(person.home, "discord", TOKEN)
            phone = Phone(person, fake)
            stack.push_async_callback(phone.disconnect)
            await phone.connect()
            return phone

        yield make


@pytest.fixture
async def phone(new_phone):
    return await new_phone()
