"""The part of set-up that talks to Discord: checks the token, and finds whose account it is."""

import asyncio
import hmac
import secrets
from collections import Counter
from contextlib import suppress
from typing import Any

import discord

from constellation.channels.discord import PAIRING_CODE, SET_UP, bot
from memory.errors import PatternError

# Long enough to make a server and invite the bot to it.
PAIRING_SECONDS = 15 * 60
# For each account. With a million codes, a guess is then hopeless.
MAX_GUESSES = 5

_WELCOME = (
    "**Pattern**\nWe're paired. This is the same conversation as the terminal, so tell me things "
    "and you can stop holding them.\n"
    "I run on your own computer: while it sleeps or is off, nobody answers here and nothing rings. "
    "I read what you sent once it's back.\n"
    "So please keep this, for any moment that can't wait. {crisis_line}"
)


def new_code() -> str:
    return f"{secrets.randbelow(10**6):06}"


def invite_link(client: discord.Client) -> str:
    """A bot can only DM someone that it shares a server with. The permissions are for targets."""
    assert client.application_id is not None
    allowed = discord.Permissions(view_channel=True, send_messages=True, attach_files=True)
    return discord.utils.oauth_url(client.application_id, permissions=allowed)


async def whoever_sends(client: discord.Client, code: str) -> discord.abc.User:
    """The account that DMs the code. The client is logged in."""
    paired: asyncio.Future[discord.abc.User] = asyncio.get_running_loop().create_future()
    guesses: Counter[int] = Counter()

    @client.event
    async def on_message(message: discord.Message) -> None:
        author = message.author
        if author.bot or message.guild or paired.done() or guesses[author.id] >= MAX_GUESSES:
            return
        if not (found := PAIRING_CODE.fullmatch(message.content)):
            return
        if hmac.compare_digest("".join(found.groups()).encode(), code.encode()):
            paired.set_result(author)
            return
        guesses[author.id] += 1
        with suppress(*bot.FAILURES):
            await message.channel.send("That isn't the code that the set-up is showing.")

    gateway = asyncio.create_task(bot.listen(client))
    either: list[asyncio.Future[Any]] = [paired, gateway]
    try:
        await asyncio.wait(either, timeout=PAIRING_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        if paired.done():
            return paired.result()
        if gateway.done():
            gateway.result()
    finally:
        gateway.cancel()
        await asyncio.gather(gateway, return_exceptions=True)
    raise PatternError(f"No code came, so nothing has changed. `{SET_UP}` gives a new one.")


async def welcome(client: discord.Client, user: int, crisis_line: str) -> None:
    dm = await client.create_dm(discord.Object(user))
    first = await dm.send(_WELCOME.format(crisis_line=crisis_line), suppress_embeds=True)
    with suppress(*bot.FAILURES):
        await first.pin()
