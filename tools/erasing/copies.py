"""The copies that erasing can't reach."""

from sqlalchemy import select

from memory.inbox import Received
from tools import floor
from tools.context import Context
from tools.reply import count, series
from tools.text import printable, storable

SUPPLIED_STORE = "the memory store of the program that ran Pattern"
DISCORD = "Discord"
# Past this many, files are counted, since a wall of paths goes unread.
MAX_PATHS = 5

_SENT_TO = "sent to "


def record(ctx: Context, place: str) -> None:
    """Note for good that the person's words go to this place, so that erasing names it."""
    if ctx.floor.first_time(_SENT_TO + place):
        floor.save(ctx.session, ctx.floor)


def beyond_reach(ctx: Context) -> list[str]:
    """Each completes "I can't reach …"."""
    places = [name.removeprefix(_SENT_TO) for name in ctx.floor.told if name.startswith(_SENT_TO)]
    if ctx.session.scalar(select(Received.id).filter_by(channel=DISCORD.lower()).limit(1)):
        places.append(DISCORD)
    copies = [
        f"what was sent to {place}"
        for place in dict.fromkeys(places)
        if not (place == SUPPLIED_STORE and ctx.supplied)
    ]
    folder = ctx.preferences.backups
    if backups := sorted(map(str, folder.glob("*"))) if folder else []:
        copies.insert(0, f"Pattern's backups, which you can delete: {paths(backups)}")
    return [*copies, "your terminal's scrollback, and any copy that you made yourself"]


def paths(files: list[str]) -> str:
    more = [count(len(files) - MAX_PATHS, "other file")] if len(files) > MAX_PATHS else []
    return printable(storable(series([*files[:MAX_PATHS], *more])))
