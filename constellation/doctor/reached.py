"""Checks of what Pattern has been set to use. Nothing of the person's is sent."""

import asyncio
from collections.abc import Mapping

from agents.mcp_servers.settings import McpServer, McpServers
from agents.model.settings import ModelChoice, ModelSettings
from agents.personas import cast
from constellation.config import Settings
from constellation.doctor.finding import Finding, edit_config, on_file
from constellation.doctor.stored import rows
from constellation.home import Home
from memory.embedders import EmbedderUnavailable, embedder_for
from memory.embedders.minilm import cache_folder
from tools.channels.settings import Discord
from tools.reply import count
from tools.targets import DISCORD

# The default model is 23 MB.
DOWNLOAD_SECONDS = 120


async def embedder(home: Home, settings: Settings) -> list[Finding]:
    if (model := embedder_for(settings.embedder_choice)) is None:
        return [Finding("embedder", "ok", "Switched off, so search goes by words.")]
    try:
        async with asyncio.timeout(DOWNLOAD_SECONDS):
            await model.prepare(download=True)
            await model.embed(["a test"])
    except (EmbedderUnavailable, TimeoutError) as error:
        if settings.embedder != "default" or settings.embedder_model:
            mend = edit_config(home)
        else:
            mend = on_file("rm -r", cache_folder()) if "damaged" in str(error) else "pattern doctor"
        words = f"Search goes by words only, since {str(error) or 'the model took too long'}."
        return [Finding("embedder", "warning", words, mend)]
    return [Finding("embedder", "ok", "Search by meaning works.")]


async def models(settings: Settings, keys: Mapping[str, str]) -> list[Finding]:
    section = settings.section(ModelSettings)
    owns = [None, *(agent.model for agent in cast(settings).values())]
    choices = dict.fromkeys(choice for own in owns for choice in section.choices(own))
    found = await asyncio.gather(*(_model(choice, keys) for choice in choices))
    return found or [Finding("model", "ok", "None is set, and none is needed.")]


async def _model(choice: ModelChoice, keys: Mapping[str, str]) -> Finding:
    from agents.model.trial import NO_TOOLS, try_model

    if (fault := await try_model(choice, keys)) is None:
        return Finding("model", "ok", f"{choice.name} answers.")
    words = f"{choice.name}: {fault}."
    return Finding(
        "model", "warning" if fault == NO_TOOLS else "broken", words, "pattern setup model"
    )


async def mcp_servers(home: Home, settings: Settings) -> list[Finding]:
    servers = settings.section(McpServers).root.items()
    return await asyncio.gather(*(_mcp_server(home, settings, *each) for each in servers))


async def _mcp_server(home: Home, settings: Settings, name: str, server: McpServer) -> Finding:
    from agents.mcp_servers.connection import Connection, ServerFailed

    connection = Connection(name, server)
    try:
        tools = {tool.name for tool in await connection.tools()}
    except ServerFailed as error:
        return Finding("mcp", "broken", str(error), edit_config(home))
    finally:
        await connection.close()
    strays = {*(server.tools or ()), *server.read_only} - tools
    if strays := strays | set(server.agents) - set(cast(settings)):
        words = f"{name} names a tool or an agent that isn't there: {', '.join(sorted(strays))}."
        return Finding("mcp", "warning", words, edit_config(home))
    return Finding("mcp", "ok", f"{name} offers {count(len(tools), 'tool')}.")


async def discord(home: Home, settings: Settings, keys: Mapping[str, str]) -> list[Finding]:
    section, token = settings.section(Discord), keys.get(DISCORD, "")
    if section.user is None and not token:
        return [Finding("discord", "ok", "Not set up; `pattern setup discord` adds it.")]
    from constellation.channels.discord.check import faults

    troubles = dict(rows(home, "SELECT channel, trouble FROM channel_states"))
    found = await faults(token, section, troubles.get(DISCORD))
    return [Finding("discord", "broken", fault.what, fault.mend) for fault in found] or [
        Finding("discord", "ok", "The bot can log in, and is paired.")
    ]
