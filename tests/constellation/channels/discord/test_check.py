"""What `pattern doctor` says of Discord."""

from constellation import keys
from constellation.doctor import reached
from tests.fake_discord import TOKEN


async def test_each_fault_is_named_and_nothing_is_sent(phone, fake):
    async def found():
        home, settings = phone.person.home, phone.person.simulation._settings
        return [each.words for each in await reached.discord(home, settings, keys.stored(home))]

    assert await found() == ["The bot can't see #gone: check its ID, and invite the bot there."]
    await phone.says("remind me at 10 to stretch")
    fake.dms_are_closed = True
    await phone.person.waits(until="10:01")
    assert "won't let me DM you" in (await found())[0]
    fake.token = f"{TOKEN}2"
    assert await found() == ["Discord doesn't accept the bot's token."]
    keys.store(phone.person.home, "discord", None)
    assert "token is missing" in (await found())[0]
    assert fake.unread() == []
