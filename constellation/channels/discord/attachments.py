"""Reads a DM's attachments: text is a brain dump, and anything else gets a word on why not."""

import re
from dataclasses import dataclass
from pathlib import PurePath

import discord

from constellation import note_files
from constellation.channels.discord import bot
from constellation.note_files import Unreadable
from constellation.values import MAX_MESSAGE_CHARS
from tools.decoding import UnknownEncoding, decode
from tools.reply import quote
from tools.text import UnusableText, clean
from tools.words import words

# Far more than a message may hold, since one that is too long is still checked for a crisis.
MAX_BYTES = 1_000_000
_KEEPING = frozenset("remember keep save note".split())
_ANNOUNCING = frozenset(
    "here heres is are this that these them it all my the a to do for on me add put list lists "
    "stuff things tasks todo todos brain dump braindump file attached "
    "please pls ok so can you".split()
)
_TOO_LONG = f"it's more than the {MAX_MESSAGE_CHARS:,} characters I can take at a time"
# A heading, a rule or a ticked box is nothing to do.
_NO_ITEM = re.compile(
    r"\s*(?:#{1,6}\s|[-=*_]{3,}\s*$|(?:[-*+]\s*)?(?:\[[xX]\]|[☑☒✅✓✔])|$)|.*:\s*$"
)


@dataclass(frozen=True)
class Attached:
    # The text of the files that could be read, and the operation that takes it.
    text: str
    op: str
    # The message's own words, unless they only announce the files.
    caption: str
    # What was left out, and why.
    remark: str


async def read(message: discord.Message, *, is_last_try: bool) -> Attached:
    """Raises one of `bot.FAILURES` if a file may yet be fetched, unless this `is_last_try`."""
    lines: list[str] = []
    remarks = []
    for attachment in message.attachments:
        try:
            lines += await _lines_of(attachment, is_last_try=is_last_try)
        except Unreadable as why:
            remarks.append(f"I haven't kept {quote(attachment.filename)}: {why}.")
    if message.message_snapshots:
        remarks.append("I don't read forwarded messages. Paste the words that you want kept.")
    elif not (message.content.strip() or message.attachments):
        remarks.append("I can read only words, so I haven't kept that.")
    said = set(words(message.content))
    announces = bool(message.attachments) and said <= _ANNOUNCING | _KEEPING
    caption, remark = "" if announces else message.content, "\n".join(remarks)
    if announces and said & _KEEPING:
        return Attached("\n".join(lines).strip(), "recall.insert", caption, remark)
    to_do = [line for line in lines if not _NO_ITEM.match(line)]
    return Attached("\n".join(to_do), "task.dump", caption, remark)


async def _lines_of(attachment: discord.Attachment, *, is_last_try: bool) -> list[str]:
    kind = (attachment.content_type or "").partition(";")[0]
    if kind.startswith("audio/"):
        raise Unreadable("I can't listen to audio, but your keyboard's microphone can type for you")
    suffix = PurePath(attachment.filename).suffix.lower()
    if suffix not in note_files.SUFFIXES and (suffix or kind not in ("", "text/plain")):
        raise Unreadable("I can read only plain text and Markdown. Tell me in words what matters")
    if attachment.size > MAX_BYTES:
        raise Unreadable(_TOO_LONG)
    try:
        raw = await attachment.read()
    except bot.FAILURES as error:
        if is_last_try or isinstance(error, discord.NotFound | discord.Forbidden):
            raise Unreadable("Discord wouldn't hand it over. Please send it again") from error
        raise
    if raw.startswith(note_files.FORMATTED):
        raise Unreadable("it's a formatted document. Save it as plain text")
    try:
        text = clean(decode(raw), MAX_BYTES).replace("\N{NO-BREAK SPACE}", " ")
    except UnknownEncoding as error:
        raise Unreadable("I can't tell its encoding. Save it as UTF-8") from error
    except UnusableText as error:
        raise Unreadable("it holds binary data, not text") from error
    if all(map(_NO_ITEM.match, text.split("\n"))):
        raise Unreadable("there's nothing to do in it")
    return text.split("\n")
