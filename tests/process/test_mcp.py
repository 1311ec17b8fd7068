"""The official client, against the real `pattern mcp` and the daemon that it starts."""

import pytest
from mcp import Client, StdioServerParameters
from mcp.shared.exceptions import MCPError


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_a_program_gets_what_the_config_opens_and_survives_a_crash(pattern, mode):
    program = StdioServerParameters(
        command=pattern.command[0], args=[*pattern.command[1:], "mcp"], env=pattern.env
    )
    async with Client(program, mode=mode) as client:
        names = {tool.name for tool in (await client.list_tools()).tools}
        assert "search" in names and "task_add" not in names
        assert (await client.list_resources()).resources == []
        assert (await client.list_resource_templates()).resource_templates == []
        with pytest.raises(MCPError, match="is off"):
            await client.read_resource("pattern://blocks/active_context")
        assert (await client.call_tool("task_add", {"title": "oil the gate"})).is_error

        pattern.home.config_file.write_text(
            '[mcp]\nread = ["tasks", "notes", "blocks"]\nwrite = ["tasks", "blocks"]'
        )
        assert not (await client.call_tool("task_add", {"title": "oil the gate"})).is_error
        await client.call_tool("block_append", {"label": "active_context", "text": "the gate"})
        block = await client.read_resource("pattern://blocks/active_context")
        assert "the gate" in block.contents[0].text

        pattern.kill_daemon()
        found = await client.call_tool("search", {"query": "oil"})
        assert [hit["text"] for hit in found.structured_content["hits"]] == ["oil the gate"]
        for args in ({"limit": "many"}, {"query": "x" * 2_000_000}):
            assert (await client.call_tool("search", args)).is_error
