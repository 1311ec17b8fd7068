"""Checks the Discord set-up against Discord itself, and sends nothing."""

import asyncio
from dataclasses import dataclass

import discord

from constellation.channels.discord import SET_UP, bot
from tools.channels.settings import Discord

PATIENCE_SECONDS = 15.0


@dataclass(frozen=True)
class Fault:
    what: str
    # The one command to run.
    mend: str


_CLOSED = Fault(f"{bot.CLOSED_DMS} Then send it any DM.", "pattern doctor")


async def faults(token: str, settings: Discord, trouble: str | None) -> list[Fault]:
    """`trouble` is what the daemon last ran into: only sending shows that DMs are closed."""
    if not token:
        return [Fault("An account is paired, but the bot's token is missing.", SET_UP)]
    if settings.user is None:
        return [Fault("The bot has a token, but no account is paired.", SET_UP)]
    found = [_CLOSED] if trouble == bot.CLOSED_DMS else []
    try:
        async with asyncio.timeout(PATIENCE_SECONDS), bot.new_client() as client:
            await client.login(token)
            try:
                await client.create_dm(discord.Object(settings.user))
            except discord.HTTPException as error:
                if error.status not in (400, 403, 404):
                    raise
                found.append(Fault("Discord can't open a DM with the paired account.", SET_UP))
            for name, channel_id in settings.targets.items():
                try:
                    await client.http.get_channel(channel_id)
                except (discord.Forbidden, discord.NotFound):
                    what = f"The bot can't see #{name}: check its ID, and invite the bot there."
                    found.append(Fault(what, SET_UP))
    except bot.FAILURES as error:
        if bot.is_bad_token(error):
            return [Fault("Discord doesn't accept the bot's token.", SET_UP)]
        what = f"Discord couldn't be checked: {bot.reason_for(error)}. Pattern keeps trying."
        found.append(Fault(what, "pattern doctor"))
    return found
