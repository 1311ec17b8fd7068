"""Hears what the paired person sends, each thing once, and answers it."""

import asyncio
from collections import Counter
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

import discord
import structlog
from sqlalchemy import select

from agents.personas import HOST
from constellation.channels.channel import DeliveryFailed
from constellation.channels.discord import PAIRING_CODE, attachments, bot, slash
from constellation.channels.discord.posting import Poster, Send, view_of
from constellation.gestures import EDITED
from constellation.parcels import stand_in_id
from constellation.runtime import Runtime
from constellation.values import Button, Gesture, Inbound, Outgoing
from memory import deliveries, inbox
from memory.errors import StorageError
from tools.context import Context
from tools.targets import DISCORD

log = structlog.get_logger()

# Discord shows "typing" for ten seconds.
TYPING_SECONDS = 8.0
# A file that can't be fetched holds up the messages behind it, so it gets only this many tries.
FETCH_TRIES = 3
# An answer that comes later than this quotes the message that it answers.
QUOTE_AFTER_SECONDS = 60
# One page of history. Pattern answers every message, so its own last one is never further back.
_LOOK_BACK = 100
_WILL_RETRY = "I'll read your message again once there's room, so there's no need to resend it."
_SAID = (discord.MessageType.default, discord.MessageType.reply)


class Conversation:
    def __init__(self, runtime: Runtime, poster: Poster, dm: discord.DMChannel, user: int) -> None:
        self._runtime, self._poster, self._dm, self._user = runtime, poster, dm, user
        self._one_at_a_time = asyncio.Lock()
        # The id of the last message that was read, and those that have come since.
        self._bookmark: int | None = None
        self._unread: dict[int, discord.Message] = {}
        # What a full disk refused, each with the id of its DM. The stored bookmark stays before it.
        self._unsaved: list[tuple[int, Inbound, Send]] = []
        self._tries: Counter[int] = Counter()
        self._errands: set[asyncio.Task[Any]] = set()
        # The gateway may have missed some, so the history must be asked.
        self.is_behind = True

    def take(self, message: discord.Message) -> None:
        self._unread[message.id] = message
        if self._one_at_a_time.locked() and message.author.id == self._user:
            self._runtime.make_way_for(message.content)

    async def catch_up(self) -> None:
        """Hear all that is unread, the oldest first. Raises one of `bot.FAILURES`."""
        async with self._one_at_a_time:
            await self._hear_unsaved()
            while self.is_behind or self._unread:
                if self.is_behind:
                    await self._fetch()
                    continue
                message = self._unread[min(self._unread)]
                if message.id > (self._bookmark or 0):
                    try:
                        await self._read(message)
                    except bot.FAILURES:
                        raise
                    except Exception:
                        # One message that can't be read must not hold up the rest for ever.
                        log.exception("discord_message_failed")
                    await self._mark(message.id)
                del self._unread[message.id]

    async def hear_edit(self, message: discord.Message) -> None:
        # Discord also reports a link's preview, or a pin, as an edit.
        if message.edited_at is None or not self._is_for_pattern(message):
            return
        name = f"{message.id}{EDITED}{message.edited_at.timestamp()}"
        async with self._one_at_a_time:
            if message.id > (self._bookmark or 0):
                self.take(message)
                return
            gesture = Gesture(edits=str(message.id))
            edit = Inbound(DISCORD, name, message.content, message.edited_at, gesture)
            await self._hear(edit, self._in_reply_to(message))

    async def hear_press(self, interaction: discord.Interaction, key: str) -> None:
        """All the buttons of one letter share an id in the inbox, so only one press acts."""
        message, letter = interaction.message, key.partition(":")[0]
        buttons = _buttons_on(message) if message else []
        label = next((button.label for button in buttons if button.key == key), "")
        press = Inbound(DISCORD, f"button:{letter}", label, interaction.created_at, Gesture(key))
        async with self._one_at_a_time:
            is_settled = await self._hear(press, self._dm.send)
        if message and is_settled:
            left = [button for button in buttons if not button.key.startswith(f"{letter}:")]
            with suppress(*bot.FAILURES):
                await message.edit(view=view_of(left) if left else None)

    async def hear_command(self, interaction: discord.Interaction, data: dict[str, Any]) -> None:
        async def follow_up(content: str, nonce: str, **more: Any) -> discord.Message:
            try:
                posted: discord.Message = await interaction.followup.send(
                    content, wait=True, **more
                )
            except discord.HTTPException as error:
                # That says nothing of the bot's token or the DMs, where the outbox sends it.
                raise DeliveryFailed(bot.reason_for(error)) from error
            return posted

        operation = slash.commands().get(data["name"])
        given = {option["name"]: str(option["value"]) for option in data.get("options", [])}
        if operation:
            args = {name: given[name] for name in slash.options_of(operation) if name in given}
            text, gesture = (
                " ".join([f"/{data['name']}", *args.values()]),
                Gesture(op=operation.name, args=args),
            )
        else:
            text, gesture = "", Gesture(remark="That command has gone. Tell me in words instead.")
        command = Inbound(DISCORD, str(interaction.id), text, interaction.created_at, gesture)
        async with self._one_at_a_time:
            await self._hear(command, follow_up)

    async def idle(self) -> None:
        async with self._one_at_a_time:
            return

    def abandon(self) -> None:
        for errand in self._errands:
            errand.cancel()

    async def _hear_unsaved(self) -> None:
        while self._unsaved:
            _, message, send = self._unsaved[0]
            if not await self._hear(message, send, if_unsaved=None):
                return
            del self._unsaved[0]
            await self._mark(self._bookmark or 0)

    async def _fetch(self) -> None:
        # Cleared first, since the gateway may drop again meanwhile.
        self.is_behind = False
        try:
            if self._bookmark is None:
                await self._mark(await self._starting_place())
            after = discord.Object(self._bookmark or 0)
            async for message in self._dm.history(after=after, limit=None):
                self.take(message)
        except BaseException:
            self.is_behind = True
            raise

    async def _starting_place(self) -> int:
        """With no bookmark, as in a new home, all up to the bot's own last message is past."""
        state = await self._runtime.transactions.run(
            lambda ctx: deliveries.state_of(ctx.session, DISCORD).bookmark, commit=False
        )
        dm_id, _, place = (state or "").partition(":")
        if dm_id == str(self._dm.id):
            return int(place)
        recent = [message async for message in self._dm.history(limit=_LOOK_BACK)]
        own = [message.id for message in recent if message.author.id != self._user]
        return max(own, default=min((message.id - 1 for message in recent), default=0))

    async def _mark(self, place: int) -> None:
        def write(ctx: Context) -> None:
            deliveries.state_of(ctx.session, DISCORD).bookmark = f"{self._dm.id}:{place}"

        self._bookmark = place
        place = min([place, *(dm_id - 1 for dm_id, _, _ in self._unsaved)])
        with suppress(StorageError):
            await self._runtime.transactions.run(write)

    def _is_for_pattern(self, message: discord.Message) -> bool:
        is_said = message.author.id == self._user and message.type in _SAID
        return is_said and not PAIRING_CODE.fullmatch(message.content)

    async def _read(self, message: discord.Message) -> None:
        if not self._is_for_pattern(message):
            return
        self._tries[message.id] += 1
        is_last_try = self._tries[message.id] >= FETCH_TRIES
        attached = await attachments.read(message, is_last_try=is_last_try)
        del self._tries[message.id]
        at, remark = message.created_at, attached.remark
        waited = (self._runtime.transactions.clock.now() - at).total_seconds()
        send = self._in_reply_to(message) if waited > QUOTE_AFTER_SECONDS else self._dm.send
        parts = []
        if attached.text:
            files = Gesture(op=attached.op, args={"text": attached.text}, remark=remark)
            parts.append(Inbound(DISCORD, f"{message.id}:files", attached.text, at, files))
            remark = ""
        if attached.caption or remark:
            gesture = Gesture(replies_to=await self._letters_replied_to(message), remark=remark)
            more = gesture if gesture != Gesture() else None
            parts.append(Inbound(DISCORD, str(message.id), attached.caption, at, more))
        for part in parts:
            if not await self._hear(part, send, if_unsaved=_WILL_RETRY):
                self._unsaved.append((message.id, part, self._in_reply_to(message)))

    async def _letters_replied_to(self, message: discord.Message) -> list[int] | None:
        if message.type is not discord.MessageType.reply or message.reference is None:
            return None
        earlier = message.reference.resolved
        if isinstance(earlier, discord.Message) and earlier.author.id == self._user:
            return None
        post = deliveries.Post
        query = select(post.letter_ids).filter_by(external_id=str(message.reference.message_id))
        with suppress(StorageError):
            run = self._runtime.transactions.run
            return await run(lambda ctx: ctx.session.scalar(query), commit=False) or []
        return []

    def _in_reply_to(self, message: discord.Message) -> Send:
        return partial(self._dm.send, reference=message.to_reference(fail_if_not_exists=False))

    async def _hear(self, message: Inbound, send: Send, if_unsaved: str | None = "") -> bool:
        """False if it couldn't be stored. The person is told why, and `if_unsaved`.

        None is for another try at the same message, which shows no sign unless it succeeds.
        """
        with suppress(StorageError):
            if await self._runtime.transactions.run(
                lambda ctx: inbox.is_handled(ctx.session, DISCORD, message.id), commit=False
            ):
                return True
        answered = asyncio.Event()
        began = self._start(asyncio.sleep(0) if if_unsaved is None else self._type())
        self._start(self._keep_typing(answered))

        async def answer(reply: Outgoing) -> None:
            answered.set()
            # If the indicator came after the answer, it would stay on the screen.
            await asyncio.wait([began], timeout=1)
            await self._poster.post(reply, send)

        try:
            await self._runtime.hear(message, answer)
        except StorageError as fault:
            if if_unsaved is not None:
                text = f"{fault} {if_unsaved}".rstrip()
                with suppress(DeliveryFailed):
                    await answer(Outgoing(stand_in_id(message.id), "reply", HOST, text))
            return False
        finally:
            answered.set()
        return True

    async def _type(self) -> None:
        with suppress(*bot.FAILURES):
            await self._dm.typing()

    async def _keep_typing(self, answered: asyncio.Event) -> None:
        while not answered.is_set():
            try:
                await asyncio.wait_for(answered.wait(), TYPING_SECONDS)
            except TimeoutError:
                await self._type()

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        errand = asyncio.create_task(work)
        self._errands.add(errand)
        errand.add_done_callback(self._errands.discard)
        return errand


def _buttons_on(message: discord.Message) -> list[Button]:
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    pressable = (each for row in rows for each in row.children if isinstance(each, discord.Button))
    return [Button(button.label or "", button.custom_id or "") for button in pressable]
