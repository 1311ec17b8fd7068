import asyncio
import socket
import subprocess
import sys
from contextlib import aclosing
from pathlib import Path

import pytest

from agents.mcp_servers import connection, lending
from agents.mcp_servers.lending import Lender
from agents.mcp_servers.settings import McpServers

LIBRARY = str(Path(__file__).with_name("library.py"))
ON_STDIO = {"command": sys.executable, "args": [LIBRARY], "env": {"CARD": "42"}}


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(lending, "WAIT_SECONDS", 60)


def lender(**servers):
    return aclosing(Lender(McpServers.model_validate(servers)))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


async def test_an_agent_gets_only_its_servers_and_a_dead_one_costs_only_its_own():
    async with lender(
        books=ON_STDIO | {"agents": "Archive", "read_only": ["on_loan"]},
        missing={"command": "/no/such/program", "agents": ["archive"]},
        down={"url": f"http://127.0.0.1:{free_port()}/mcp", "agents": ["archive"]},
    ) as servers:
        assert await servers.tools_for("flux") == []
        on_loan, borrow = await servers.tools_for("archive")
        assert (on_loan.name, on_loan.read_only, borrow.read_only) == ("books_on_loan", True, False)
        assert "." not in borrow.name and borrow.schema["required"] == ["title"]
        assert await on_loan.call({}) == "none for 42"

        assert await borrow.call({"title": "Emma"}) == "yours"
        assert (await borrow.call({"title": "Emma"})).startswith("That failed:")
        with pytest.raises(connection.ServerFailed, match="can't tell whether that was done"):
            await borrow.call({"title": "crash"})
        assert await on_loan.call({}) == "none for 42"


async def test_a_server_is_reached_over_streamable_http(monkeypatch):
    monkeypatch.setattr(connection, "REST_SECONDS", 0)
    port = free_port()
    process = subprocess.Popen([sys.executable, LIBRARY, str(port)], stderr=subprocess.DEVNULL)
    try:
        address = f"http://127.0.0.1:{port}/mcp"
        async with lender(books={"url": address, "tools": ["book.borrow"]}) as servers:
            async with asyncio.timeout(60):
                while not (tools := await servers.tools_for("pattern")):
                    await asyncio.sleep(0.2)
            [borrow] = tools
            assert await borrow.call({"title": "Emma"}) == "yours"
    finally:
        process.kill()
        process.wait()


async def test_a_model_reads_freely_and_writes_only_after_a_yes(new_person, provider, monkeypatch):
    monkeypatch.setattr("agents.model.minds.OUTSIDE_SECONDS", 60)
    person = await new_person(
        model=provider.openai,
        mcp_servers={"books": ON_STDIO | {"read_only": ["on_loan"]}, "dead": {"command": "/no"}},
    )
    provider.will(provider.call("books_on_loan"), "Your shelf is empty.")
    await person.says("@pattern anything out from the library at the moment")
    assert "none for 42" in provider.sent()

    [borrow] = [name for name in provider.tools() if name.startswith("books_book")]
    provider.will(provider.call(borrow, title="Emma"))
    assert "?" in (await person.says("@pattern then nab emma for me from there")).text
    [on_loan, _] = await person.runtime.minds.outside("pattern")
    assert await on_loan.call({}) == "none for 42"
    assert "yours" in (await person.says("yes")).text
    assert await on_loan.call({}) == "Emma"


async def test_what_the_spec_allows_a_server_suits_the_providers(new_person, provider, monkeypatch):
    monkeypatch.setattr("agents.model.minds.OUTSIDE_SECONDS", 60)
    vault = {"command": sys.executable, "args": [str(Path(LIBRARY).with_name("vault.py"))]}
    person = await new_person(
        model=provider.openai, mcp_servers={"1vault": vault | {"read_only": ["get"]}}
    )
    _, get = await person.runtime.minds.outside("pattern")
    assert set(get.schema["properties"]) == {"id", "tags"}
    provider.will(provider.call(get.name), provider.call(get.name, id=7), "Green.")
    await person.says("@pattern any idea about the colour of that gate")
    for heard in ("That failed: id is required", "the gate is green", "shed: vault://8"):
        assert heard in provider.sent()
