"""Runs every check, in the order in which faults are best mended."""

import asyncio
from collections.abc import Iterator
from datetime import datetime

from constellation import keys
from constellation.config import ConfigError, Settings, load_settings
from constellation.doctor import reached, running, stored
from constellation.doctor.finding import Finding, edit_config, on_file
from constellation.home import Home


def examine(home: Home, now: datetime) -> Iterator[Finding]:
    settings, secrets = None, {}
    try:
        settings = load_settings(home)
        secrets = keys.stored(home)
    except ConfigError as error:
        variable = str(error).partition("The variable ")[2].partition(" ")[0]
        mend = f"unset {variable}" if variable else edit_config(home)
        yield Finding(
            "config", "broken", str(error), on_file("rm", home.keys_file) if settings else mend
        )
    else:
        yield Finding(
            "config",
            "ok",
            f"{home.config_file} is fine." if home.config_file.exists() else "The defaults.",
        )
    yield from stored.permissions(home)
    yield from stored.database(home)
    yield from stored.backup(home, now)
    yield from stored.zone(home, settings or Settings(), now)
    yield from stored.messages(home, now)
    yield from running.daemon(home)
    yield from running.service(home)
    yield from stored.calendars(home)
    if settings:
        yield from asyncio.run(_reach(home, settings, secrets))


async def _reach(home: Home, settings: Settings, secrets: dict[str, str]) -> list[Finding]:
    found = await asyncio.gather(
        reached.embedder(home, settings),
        reached.models(settings, secrets),
        reached.mcp_servers(home, settings),
        reached.discord(home, settings, secrets),
    )
    return [finding for each in found for finding in each]
