"""Discord DMs, as a channel. discord.py is loaded only once an account is paired."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from typing import TYPE_CHECKING

from constellation import keys
from constellation.config import Settings
from constellation.home import Home
from tools.channels.settings import Discord
from tools.targets import DISCORD

if TYPE_CHECKING:
    from constellation.runtime import Runtime

SET_UP = "pattern setup discord"
# What the person sends to pair. It is meant for the set-up, so a running daemon lets it pass.
PAIRING_CODE = re.compile(r"\W*pair\W*(\d{3})\W?(\d{3})\W*", re.IGNORECASE)


@asynccontextmanager
async def attached(home: Home, settings: Settings, runtime: "Runtime") -> AsyncIterator[None]:
    """Make Discord one of the runtime's channels until the block ends, if it is set up."""
    section = settings.section(Discord)
    if section.user is None:
        yield
        return
    module = await asyncio.to_thread(import_module, f"{__name__}.channel")
    channel = module.DiscordChannel(runtime, keys.stored(home).get(DISCORD, ""), section)
    runtime.attach(channel)
    keeping = asyncio.create_task(channel.keep())
    try:
        yield
    finally:
        try:
            await channel.finish()
        finally:
            keeping.cancel()
            await asyncio.wait([keeping])
