"""Discord is partly there: its gateway is down, or something in front of it refuses."""

import asyncio

import pytest

from constellation.channels.discord import bot, pairing
from tests.fake_discord import TOKEN, until


@pytest.fixture(autouse=True)
def no_backoff(monkeypatch):
    monkeypatch.setattr("discord.client.ExponentialBackoff.delay", lambda _: 0)


async def test_a_login_with_the_gateway_down_still_hears_and_rings(phone, fake):
    await phone.disconnect()
    fake.gateway_is_down, fake.requests = True, []
    connecting = asyncio.create_task(phone.connect())
    await until(lambda: fake.requests.count("GET /gateway") > 2)
    assert fake.requests.count("GET /api/v10/users/@me") == 1
    await phone.says("remind me at 10 to call the vet")
    assert "call the vet" in (await phone.gets(until="10:00"))["content"]
    fake.gateway_is_down = False
    await connecting


async def test_pairing_with_the_gateway_down_fails_as_discords_fault(fake):
    fake.gateway_is_down = True
    async with bot.new_client() as client:
        await client.login(TOKEN)
        with pytest.raises(bot.FAILURES):
            await pairing.whoever_sends(client, "123456")


async def test_a_refusal_without_discords_code_is_not_put_down_to_closed_dms(phone, fake):
    await phone.says("remind me at 10 to call the vet")
    fake.fail("POST .*/messages", 403)
    await phone.person.waits(until="10:00")
    [reminder] = phone.person.received()
    assert "call the vet" in reminder.text
    assert (await phone.person.calls("channel.status"))["troubles"] == {}
