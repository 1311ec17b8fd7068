"""One login: passes on what the paired person sends, and refuses anyone else."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

import discord
import structlog

from constellation.channels.discord import PAIRING_CODE, bot, slash
from constellation.channels.discord.conversation import Conversation

log = structlog.get_logger()

# How often it looks for a suspend or a lost gateway, and tries a failed fetch again.
LOOK_SECONDS = 5.0
# The library's own waits grow to 17 minutes, and buttons are dead meanwhile.
GIVE_UP_ON_GATEWAY_SECONDS = 120.0
# If the wall clock gains this much on the monotonic one, the machine has slept.
SUSPEND_SECONDS = 10.0
# Each stranger is answered once. Past this many it is a flood, and they get silence.
MAX_STRANGERS = 100
REFUSAL = "This Pattern belongs to someone else. It hasn't kept or acted on what you sent."


def time_asleep() -> float:
    """Grows while the machine is suspended. Only its changes mean anything."""
    return time.time() - time.monotonic()


class Session:
    def __init__(
        self,
        client: discord.Client,
        dm: discord.DMChannel,
        conversation: Conversation,
        user: int,
        strangers: set[int],
    ) -> None:
        self.client, self.dm = client, dm
        self._conversation, self._user, self._strangers = conversation, user, strangers
        self._woken = asyncio.Event()
        self._ended: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._handlers: set[asyncio.Task[Any]] = set()
        self._gestures: set[asyncio.Task[None]] = set()
        self._has_caught_up = False
        self._asleep = time_asleep()
        self._dropped_at: float | None = time.monotonic()
        for handler in (
            self.on_connect,
            self.on_resumed,
            self.on_disconnect,
            self.on_message,
            self.on_raw_message_edit,
            self.on_interaction,
        ):
            client.event(handler)

    @property
    def is_open(self) -> bool:
        """Not until the DMs that were missed are read, since one may make a reminder needless."""
        return self._has_caught_up and not self._has_slept() and not self._ended.done()

    def end(self, error: Exception) -> None:
        if not self._ended.done():
            self._ended.set_exception(error)

    async def run(self, on_open: Callable[[], None]) -> None:
        """Until something ends it, which is raised."""
        self._start(self._register_commands())
        parts = [self._start(self._listen()), self._start(self._read(on_open)), self._ended]
        try:
            done, _ = await asyncio.wait(parts, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            self._ended.cancel()
            for task in self._handlers:
                task.cancel()
            await asyncio.gather(*self._handlers, return_exceptions=True)

    async def idle(self) -> None:
        """Until no DM, press, command or edit is in hand."""
        await self._conversation.idle()
        while self._gestures:
            await asyncio.wait(self._gestures)

    async def on_connect(self) -> None:
        self._dropped_at, self._conversation.is_behind = None, True
        self._woken.set()

    async def on_resumed(self) -> None:
        await self.on_connect()

    async def on_disconnect(self) -> None:
        self._dropped_at = self._dropped_at or time.monotonic()

    async def on_message(self, message: discord.Message) -> None:
        if message.channel.id == self.dm.id:
            if message.author.id == self._user:
                self._conversation.take(message)
                self._woken.set()
        elif self._is_a_new_stranger(message):
            self._strangers.add(message.author.id)
            with suppress(*bot.FAILURES):
                await message.channel.send(REFUSAL)

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if event.channel_id == self.dm.id and not self._ended.done():
            await self._follow(self._conversation.hear_edit(event.message))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.user.id != self._user or interaction.channel_id != self.dm.id:
            with suppress(*bot.FAILURES):
                await interaction.response.send_message(REFUSAL, ephemeral=True)
        elif not self._ended.done():
            await self._follow(self._interact(interaction))

    async def _follow(self, gesture: Coroutine[Any, Any, None]) -> None:
        self._gestures.add(task := self._start(gesture))
        task.add_done_callback(self._gestures.discard)
        await task

    async def _interact(self, interaction: discord.Interaction) -> None:
        # Discord waits three seconds for this. If it is missed, the tap must still count.
        acknowledged = self._start(_acknowledge(interaction))
        await asyncio.wait([acknowledged], timeout=3)
        with suppress(*bot.FAILURES):
            await self._conversation.catch_up()
        data: dict[str, Any] = dict(interaction.data or {})
        if interaction.type is discord.InteractionType.component:
            await self._conversation.hear_press(interaction, data["custom_id"])
        elif interaction.type is discord.InteractionType.application_command:
            await self._conversation.hear_command(interaction, data)

    def _is_a_new_stranger(self, message: discord.Message) -> bool:
        author = message.author
        if author.bot or message.guild or PAIRING_CODE.fullmatch(message.content):
            return False
        return author.id not in self._strangers and len(self._strangers) < MAX_STRANGERS

    async def _listen(self) -> None:
        """Sending, and reading the history, work without the gateway, so the login is kept."""
        while True:
            with suppress(bot.NoGateway):
                return await bot.listen(self.client)
            await asyncio.sleep(LOOK_SECONDS)

    async def _read(self, on_open: Callable[[], None]) -> None:
        while not self._has_slept() and not self._has_lost_the_gateway():
            self._woken.clear()
            # With no gateway, the history is the only way to hear of a DM.
            self._conversation.is_behind |= self._dropped_at is not None
            try:
                await self._conversation.catch_up()
            except bot.FAILURES as error:
                if bot.is_bad_token(error):
                    raise
                log.warning("discord_fetch_failed", exc_info=True)
            else:
                if not self._has_caught_up:
                    self._has_caught_up = True
                    on_open()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._woken.wait(), LOOK_SECONDS)

    def _has_slept(self) -> bool:
        """The gateway is then dead, though it would look alive for a minute more."""
        return time_asleep() - self._asleep > SUSPEND_SECONDS

    def _has_lost_the_gateway(self) -> bool:
        since = self._dropped_at
        return since is not None and time.monotonic() - since > GIVE_UP_ON_GATEWAY_SECONDS

    async def _register_commands(self) -> None:
        try:
            await slash.register(self.client)
        except bot.FAILURES:
            # Those of the last login still stand.
            log.warning("discord_commands_not_registered", exc_info=True)

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._handlers.add(task)
        task.add_done_callback(self._handlers.discard)
        return task


async def _acknowledge(interaction: discord.Interaction) -> None:
    with suppress(*bot.FAILURES):
        await interaction.response.defer()
