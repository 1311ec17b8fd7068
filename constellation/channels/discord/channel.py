"""Discord as the runtime sees it: it logs in again and again, unless the token is refused."""

import asyncio
import time
from contextlib import suppress

import discord
import structlog

from constellation.channels import troubles
from constellation.channels.channel import DeliveryFailed, Undeliverable
from constellation.channels.discord import bot
from constellation.channels.discord.conversation import Conversation
from constellation.channels.discord.posting import Poster
from constellation.channels.discord.session import Session
from constellation.runtime import Runtime
from constellation.values import Outgoing
from memory.errors import StorageError
from tools import targets
from tools.channels.settings import Discord
from tools.context import Context
from tools.erasing import copies

log = structlog.get_logger()

# The wait before logging in again doubles up to this. Discord allows 1,000 sessions a day.
FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 2.0, 120.0
# As it closes. `pattern stop` waits for this, and a turn without a model takes far less.
FINISHING_SECONDS = 5.0


class DiscordChannel:
    name = targets.DISCORD

    def __init__(self, runtime: Runtime, token: str, settings: Discord) -> None:
        assert settings.user is not None
        self._runtime, self._token = runtime, token
        self._user, self._targets = settings.user, settings.targets
        self._poster = Poster(runtime, self._note_bad_token)
        self._session: Session | None = None
        self._strangers: set[int] = set()

    @property
    def is_open(self) -> bool:
        return self._session is not None and self._session.is_open

    async def send(self, message: Outgoing) -> None:
        if (session := self._session) is None:
            raise DeliveryFailed("I couldn't reach it")
        place: discord.abc.Messageable = session.dm
        if message.target and targets.is_shared(message.target):
            if (channel_id := self._targets.get(message.target[1:])) is None:
                raise Undeliverable("it is no longer in the config")
            place = session.client.get_partial_messageable(channel_id)
        await self._poster.post(message, place.send)

    async def keep(self) -> None:
        """Until it is cancelled, or the token is refused."""
        wait = FIRST_WAIT_SECONDS
        while self._token:
            began = time.monotonic()
            try:
                await self._connect()
            except Exception as error:
                log.warning("discord_disconnected", exc_info=True)
                if bot.is_bad_token(error):
                    break
            wait = FIRST_WAIT_SECONDS if time.monotonic() - began > LONGEST_WAIT_SECONDS else wait
            await asyncio.sleep(wait)
            wait = min(2 * wait, LONGEST_WAIT_SECONDS)
        await self._runtime.warn(self.name, bot.BAD_TOKEN)

    async def finish(self) -> None:
        """Give what has been heard time to be answered. Discord won't send a press again."""
        if self._session:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._session.idle(), FINISHING_SECONDS)

    async def _connect(self) -> None:
        async with bot.new_client() as client:
            await client.login(self._token)
            dm = await client.create_dm(discord.Object(self._user))
            with suppress(StorageError):
                await self._runtime.transactions.run(_note_login)
            conversation = Conversation(self._runtime, self._poster, dm, self._user)
            self._session = Session(client, dm, conversation, self._user, self._strangers)
            try:
                await self._session.run(self._runtime.channel_opened)
            finally:
                self._session = None
                self._poster.abandon()
                conversation.abandon()

    def _note_bad_token(self) -> None:
        if self._session:
            self._session.end(discord.LoginFailure())


def _note_login(ctx: Context) -> None:
    copies.record(ctx, copies.DISCORD)
    troubles.mended(targets.DISCORD, ctx, only=bot.BAD_TOKEN)
