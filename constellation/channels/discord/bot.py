"""The discord.py client as Pattern sets it up, and its failures in the person's words."""

from http import HTTPStatus

import aiohttp
import discord

from constellation.channels.discord import SET_UP

# All that a call to Discord can raise when nothing is wrong with Pattern. OSError has timeouts.
FAILURES = (discord.DiscordException, aiohttp.ClientError, OSError)
# The library waits out a shorter rate limit by itself. It allows no less than this.
LONGEST_WAIT_SECONDS = 30.0
# The gateway's close code for a token that it refuses.
_AUTHENTICATION_FAILED = 4004
# The API's codes for an account that is closed to the bot, and one that shares no server with it.
_CANNOT_DM = (50007, 50278)

BAD_TOKEN = (
    "Discord doesn't accept the bot's token, so I can't read or send DMs. Nothing is lost: "
    f"reminders come here, and your DMs wait. `{SET_UP}` puts in a new token."
)
OPENING_DMS = (
    "Check that you share a server with the bot, allow direct messages in that server's privacy "
    "settings, and haven't blocked it."
)
CLOSED_DMS = f"Discord won't let me DM you, so reminders come here for now. {OPENING_DMS}"


def new_client() -> discord.Client:
    """It hears only DMs, which needs no privileged intent, and nothing that it sends can ping."""
    return discord.Client(
        intents=discord.Intents(dm_messages=True),
        allowed_mentions=discord.AllowedMentions.none(),
        max_messages=None,
        max_ratelimit_timeout=LONGEST_WAIT_SECONDS,
        guild_ready_timeout=0.1,
    )


class NoGateway(ConnectionError):
    """It has never opened in this login."""


async def listen(client: discord.Client) -> None:
    """Once the gateway has opened, the library reconnects by itself."""
    try:
        await client.connect()
    except AttributeError as error:
        # After a first try fails, the library looks for a session to resume, and trips.
        if client.ws is not None:
            raise
        raise NoGateway from error


def are_dms_closed(error: BaseException) -> bool:
    """Any other 403 may be from Cloudflare, or from a proxy."""
    return isinstance(error, discord.HTTPException) and error.code in _CANNOT_DM


def is_bad_token(error: BaseException) -> bool:
    if isinstance(error, discord.ConnectionClosed):
        return error.code == _AUTHENTICATION_FAILED
    if isinstance(error, discord.HTTPException):
        return error.status == HTTPStatus.UNAUTHORIZED
    return isinstance(error, discord.LoginFailure)


def reason_for(error: BaseException) -> str:
    """Completes "Discord didn't take it: …"."""
    if is_bad_token(error):
        return "the bot's token was refused"
    if isinstance(error, discord.DiscordServerError):
        return "it was having an outage"
    status = error.status if isinstance(error, discord.HTTPException) else None
    if isinstance(error, discord.RateLimited) or status == HTTPStatus.TOO_MANY_REQUESTS:
        return "it was limiting how fast I could send"
    if status:
        return f"it answered with error {status}"
    return "it was too slow to answer" if isinstance(error, TimeoutError) else "I couldn't reach it"
