"""Gives each agent the tools of the servers that name it. A dead server costs only its own."""

import asyncio
import re
import zlib
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from agents.mcp_servers.schemas import for_a_model
from agents.mcp_servers.settings import McpServers
from agents.model.outside import OutsideTool

if TYPE_CHECKING:
    from agents.mcp_servers.connection import Connection

# How long a turn waits for a server that is still starting. It has the tools next time.
WAIT_SECONDS = 4.0
_LONGEST_NAME = 64


class Lender:
    def __init__(self, servers: McpServers) -> None:
        self._servers = servers.root
        self._connections: dict[str, Connection] = {}

    async def tools_for(self, agent: str) -> list[OutsideTool]:
        names = [name for name, server in self._servers.items() if agent in server.agents]
        if names:
            # The library takes a second to import, during which reminders must still ring.
            await asyncio.to_thread(import_module, "agents.mcp_servers.connection")
        lent = await asyncio.gather(*map(self._tools_of, names), return_exceptions=True)
        return [tool for tools in lent if isinstance(tools, list) for tool in tools]

    async def aclose(self) -> None:
        await asyncio.gather(*(connection.close() for connection in self._connections.values()))

    async def _tools_of(self, name: str) -> list[OutsideTool]:
        from agents.mcp_servers.connection import Connection

        server = self._servers[name]
        connection = self._connections.setdefault(name, Connection(name, server))
        return [
            OutsideTool(
                _name_for_a_model(f"{name}_{tool.name}"),
                tool.description or "",
                for_a_model(tool.input_schema),
                partial(connection.call, tool.name),
                read_only=tool.name in server.read_only,
            )
            for tool in await asyncio.wait_for(connection.tools(), WAIT_SECONDS)
            if server.tools is None or tool.name in server.tools
        ]


def _name_for_a_model(name: str) -> str:
    # Google takes no name that begins with a digit or a hyphen.
    plain = re.sub(r"[^a-zA-Z0-9_-]|^(?=[0-9-])", "_", name)
    if plain == name and len(name) <= _LONGEST_NAME:
        return name
    # Two names may differ only in what was taken out.
    return f"{plain[: _LONGEST_NAME - 9]}_{zlib.crc32(name.encode()):08x}"
