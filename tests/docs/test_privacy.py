"""docs/privacy.md names every way off the machine."""

import re

from constellation.build import PACKAGES
from tests.docs.manual import ROOT

CLIENT = re.compile(
    r"^\s*(?:import|from) (?:aiohttp|anthropic|discord|http\.client|httpx2?|huggingface_hub|openai"
    r"|requests|sentence_transformers|smtplib|urllib\.request|urllib import .*request|websockets)\b"
    r"|socket\.AF_INET|create_connection|open_connection|start_server",
    re.MULTILINE,
)
# Where a network client is used, and the words of its row on the page.
WAYS_OUT = {
    "agents/mcp_servers/": "MCP server",
    "agents/model/": "provider",
    "agents/oversize.py": "provider",
    "constellation/channels/discord/": "Discord",
    "memory/embedders/endpoints.py": "embedding server",
    "memory/embedders/minilm.py": "huggingface.co",
    "memory/embedders/transformer.py": "huggingface.co",
    "tools/calendar/fetching.py": "calendar",
}


def test_every_network_client_has_its_row():
    files = (path for package in PACKAGES for path in (ROOT / package).rglob("*.py"))
    users = [str(path.relative_to(ROOT)) for path in files if CLIENT.search(path.read_text())]
    ways = {next((way for way in WAYS_OUT if user.startswith(way)), user) for user in users}
    assert ways == set(WAYS_OUT), "say in docs/privacy.md what is sent, and add it to WAYS_OUT"
    section = (ROOT / "docs/privacy.md").read_text().partition("## What leaves the machine")[2]
    receivers = " ".join(re.findall(r"^\| (.*?) \|", section.partition("##")[0], re.MULTILINE))
    assert [name for name in WAYS_OUT.values() if name not in receivers] == []
