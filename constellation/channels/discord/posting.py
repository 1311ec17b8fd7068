"""Posts messages, with their buttons and pictures: one at a time, and each part once."""

import asyncio
import hashlib
import io
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import discord
import structlog
from sqlalchemy import select

from constellation.channels import troubles
from constellation.channels.channel import DeliveryFailed, Undeliverable
from constellation.channels.discord import bot
from constellation.channels.discord.text import contents
from constellation.painting import paint
from constellation.runtime import Runtime
from constellation.values import Button, Outgoing
from memory import deliveries, outbox
from memory.deliveries import Post
from memory.errors import StorageError
from tools import targets
from tools.context import Context
from tools.reply import brief
from tools.targets import DISCORD

log = structlog.get_logger()

# The library retries a server error for 25 seconds. A reminder goes elsewhere sooner than that.
PATIENCE_SECONDS = 12.0
# Discord's limits. A label may have 80 UTF-16 units, and an emoji takes two.
MAX_BUTTONS, MAX_LABEL, MAX_FILES, MAX_ALT = 25, 80, 10, 1024
# On a phone, with the reminder right above it, this says it better.
_LABELS = {"Tomorrow": "Not today"}

# Sends one part, given as the arguments of `Messageable.send`.
Send = Callable[..., Awaitable[discord.Message]]


class Poster:
    def __init__(self, runtime: Runtime, on_bad_token: Callable[[], None]) -> None:
        self._runtime, self._on_bad_token = runtime, on_bad_token
        self._turn = asyncio.Lock()
        self._under_way: asyncio.Task[None] | None = None
        self._posting: Outgoing | None = None
        # By the monotonic clock.
        self._limited_until = 0.0

    async def post(self, message: Outgoing, send: Send) -> None:
        """Raises `DeliveryFailed`. What has taken too long may still arrive, and only once."""
        try:
            if (wait := self._limited_until - time.monotonic()) > 0:
                raise discord.RateLimited(wait)
            if self._repeats_part_of_a_slow_post(message):
                raise TimeoutError
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self._turn.acquire()
                self._posting = message
                task = self._under_way = asyncio.create_task(self._post(message, send))
                task.add_done_callback(self._release)
                # The timeout leaves it running: cancelled while it waits out a global rate
                # limit, the library would never send anything again.
                await asyncio.wait([task])
            if task.cancelled():
                raise ConnectionAbortedError
            task.result()
        except DeliveryFailed:
            raise
        except Exception as error:
            # Whatever it was, the letter must be free to go on to another channel.
            log.warning("discord_post_failed", exc_info=True)
            raise await self._failure(message, error) from error

    def abandon(self) -> None:
        if self._under_way:
            self._under_way.cancel()

    def _repeats_part_of_a_slow_post(self, message: Outgoing) -> bool:
        """A digest has a nonce of its own, so Discord wouldn't know a letter that it has had."""
        slow = self._posting
        return bool(slow and slow.id != message.id and set(slow.letters) & set(message.letters))

    def _release(self, task: asyncio.Task[None]) -> None:
        self._posting = None
        self._turn.release()
        if not task.cancelled() and isinstance(error := task.exception(), discord.RateLimited):
            self._limited_until = time.monotonic() + error.retry_after

    async def _post(self, message: Outgoing, send: Send) -> None:
        message, files = await _illustrated(message)
        run, parts = self._runtime.transactions.run, contents(message)
        for number, content in enumerate(parts, 1):
            identity = repr((message.id, message.letters, number)).encode()
            nonce = hashlib.blake2s(identity, digest_size=12).hexdigest()
            # With a full disk it is still sent, and Discord drops a repeat of the nonce.
            with suppress(StorageError):
                if await run(partial(_is_posted, nonce), commit=False):
                    continue
            extras = _extras(message, files) if number == len(parts) else {}
            posted = await send(content, nonce=nonce, suppress_embeds=True, **extras)
            with suppress(StorageError):
                await run(partial(_note, message, nonce, posted.id, number == len(parts)))

    async def _failure(self, message: Outgoing, error: BaseException) -> DeliveryFailed:
        if bot.is_bad_token(error):
            self._on_bad_token()
        elif targets.is_shared(message.target):
            if isinstance(error, discord.Forbidden):
                return Undeliverable("the bot may not see that channel, or post in it")
            if isinstance(error, discord.NotFound):
                return Undeliverable("Discord has no channel with the ID in the config")
            if isinstance(error, discord.HTTPException) and error.status == 400:
                return Undeliverable("Discord won't take that message in that channel")
        elif bot.are_dms_closed(error):
            await self._runtime.warn(DISCORD, bot.CLOSED_DMS)
            return DeliveryFailed("your DMs were closed to the bot")
        return DeliveryFailed(bot.reason_for(error))


def view_of(buttons: list[Button]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for button in buttons[:MAX_BUTTONS]:
        label = _LABELS.get(button.label, button.label)
        label = brief(label, MAX_LABEL if label.isascii() else MAX_LABEL // 2)
        is_main = button.key.endswith(":0")
        style = discord.ButtonStyle.primary if is_main else discord.ButtonStyle.secondary
        view.add_item(discord.ui.Button(label=label or "…", custom_id=button.key, style=style))
    # A press is known by its key alone, so the library needn't keep the view in memory.
    view.stop()
    return view


async def _illustrated(message: Outgoing) -> tuple[Outgoing, list[discord.File]]:
    """Words give way only to a picture that was really painted."""
    text, files = message.text, []
    for number, picture in enumerate(message.pictures[:MAX_FILES], 1):
        if png := await paint(picture):
            alt = picture.alt[:MAX_ALT]
            files.append(discord.File(io.BytesIO(png), f"picture{number}.png", description=alt))
            text = text.replace(picture.replaces, picture.beside, 1)
    return replace(message, text=text), files


def _extras(message: Outgoing, files: list[discord.File]) -> dict[str, Any]:
    extras: dict[str, Any] = {}
    if message.buttons and not targets.is_shared(message.target):
        extras["view"] = view_of(message.buttons)
    return extras | ({"files": files} if files else {})


def _is_posted(nonce: str, ctx: Context) -> bool:
    return ctx.session.scalar(select(Post.id).filter_by(nonce=nonce)) is not None


def _note(message: Outgoing, nonce: str, posted_id: int, is_whole: bool, ctx: Context) -> None:
    letter_ids = [int(key.partition(".")[0]) for key in message.letters]
    ctx.save(Post(external_id=str(posted_id), nonce=nonce, letter_ids=letter_ids, at=ctx.now))
    # Whoever asked for the post may have stopped waiting, or be killed before it hears.
    for letter in (outbox.by_key(ctx.session, key) for key in message.letters if is_whole):
        if letter:
            deliveries.note(ctx.session, letter.id, letter.target or DISCORD, ctx.now, None)
    if not targets.is_shared(message.target):
        troubles.mended(DISCORD, ctx)
