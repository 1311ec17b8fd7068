"""One server: started when it is first needed, and let go when idle or broken."""

import asyncio
import json
import os
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

import httpx2
import mcp_types as types
import structlog
from mcp import Client, StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import MCPError
from pydantic import SecretStr

from agents import oversize
from agents.mcp_servers.settings import McpServer
from memory.errors import PatternError

log = structlog.get_logger()

# `npx` and `uvx` may have to download the server first. No turn waits for all of this.
START_SECONDS = 90.0
# Well inside a turn's own time limit.
CALL_SECONDS = 15.0
# A server that failed is left alone this long, so that each turn doesn't wait on it again.
REST_SECONDS = 60.0
# A server's process is often larger than Pattern's own.
IDLE_SECONDS = 600.0
# Far more than a model can choose among.
MAX_TOOLS = 500


class ServerFailed(PatternError):
    """Its words hold nothing that the server said, and no part of its address."""


class Connection:
    def __init__(self, name: str, server: McpServer) -> None:
        self.name, self.server = name, server
        self._client: Client | None = None
        self._tools: list[types.Tool] = []
        self._keeper: asyncio.Task[None] | None = None
        self._settled = asyncio.Event()
        self._used_at = 0.0
        self._failed_at: float | None = None

    async def tools(self) -> list[types.Tool]:
        """Raises `ServerFailed`. If this is cancelled, the server goes on starting."""
        self._used_at = time.monotonic()
        is_resting = self._failed_at is not None and self._used_at < self._failed_at + REST_SECONDS
        if (self._keeper is None or self._keeper.done()) and not is_resting:
            self._settled.clear()
            self._keeper = asyncio.create_task(self._keep())
        await self._settled.wait()
        if self._client is None:
            raise ServerFailed(f"The server {self.name} couldn't be started or reached.")
        return self._tools

    async def call(self, tool: str, args: dict[str, Any]) -> str:
        """Sent once. Raises `ServerFailed`."""
        await self.tools()
        assert self._client is not None
        try:
            async with asyncio.timeout(CALL_SECONDS):
                result = await self._client.call_tool(tool, args)
        except Exception as error:
            # Many servers refuse bad arguments this way. Nothing was run, and they are still well.
            if isinstance(error, MCPError) and error.code == types.INVALID_PARAMS:
                return f"That failed: {error.message}"
            log.warning("mcp_call_failed", server=self.name, exc_info=True)
            await self.close()
            raise ServerFailed(
                f"The server {self.name} didn't answer, so I can't tell whether that was done."
            ) from None
        text = "\n".join(map(_in_words, result.content))
        if not text and result.structured_content is not None:
            text = json.dumps(result.structured_content, ensure_ascii=False)
        return f"That failed: {text}" if result.is_error else text

    async def close(self) -> None:
        if self._keeper:
            self._keeper.cancel()
            await asyncio.gather(self._keeper, return_exceptions=True)

    async def _keep(self) -> None:
        """The library's client must be opened and closed by one task, which is this one."""
        try:
            async with asyncio.timeout(START_SECONDS) as starting, self._opened() as client:
                self._tools = await _every_tool(client)
                starting.reschedule(None)
                self._client, self._failed_at = client, None
                self._settled.set()
                seen = None
                while seen != self._used_at:
                    seen = self._used_at
                    await asyncio.sleep(IDLE_SECONDS)
                self._client = None
        except Exception:
            log.warning("mcp_server_failed", server=self.name, exc_info=True)
            self._failed_at = time.monotonic()
        finally:
            self._client = None
            self._settled.set()

    @asynccontextmanager
    async def _opened(self) -> AsyncIterator[Client]:
        server = self.server
        async with AsyncExitStack() as stack:
            if server.url:
                http = httpx2.AsyncClient(headers=_revealed(server.headers), timeout=CALL_SECONDS)
                http.event_hooks["response"].append(oversize.bound)
                await stack.enter_async_context(http)
                transport = streamable_http_client(server.url.get_secret_value(), http_client=http)
            else:
                program = StdioServerParameters(
                    command=_from_home(server.command or ""),
                    args=[_from_home(arg) for arg in server.args],
                    env=_revealed(server.env),
                    cwd=Path.home(),
                )
                # What it prints may quote the person, so it stays out of the journal.
                nowhere = stack.enter_context(open(os.devnull, "w"))  # noqa: ASYNC230, PTH123, SIM115
                transport = stdio_client(program, errlog=nowhere)
            yield await stack.enter_async_context(Client(transport))


async def _every_tool(client: Client) -> list[types.Tool]:
    page = await client.list_tools()
    tools = list(page.tools)
    while page.next_cursor and page.tools and len(tools) < MAX_TOOLS:
        page = await client.list_tools(cursor=page.next_cursor)
        tools += page.tools
    return tools[:MAX_TOOLS]


def _in_words(content: types.ContentBlock) -> str:
    match content:
        case types.TextContent(text=text):
            return text
        case types.EmbeddedResource(resource=types.TextResourceContents(text=text)):
            return text
        case types.ResourceLink(name=name, uri=uri):
            return f"{name}: {uri}"
    return f"[{content.type}]"


def _revealed(secrets: dict[str, SecretStr]) -> dict[str, str]:
    return {name: value.get_secret_value() for name, value in secrets.items()}


def _from_home(word: str) -> str:
    return str(Path.home() / word[2:]) if word.startswith("~/") else word
