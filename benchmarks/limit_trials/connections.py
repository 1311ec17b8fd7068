"""Limits on what comes over a connection: the socket, MCP, a model, an embedder and Discord."""

import asyncio
import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, repeat
from pathlib import Path

from agents.mcp_servers.connection import MAX_TOOLS, Connection, ServerFailed
from agents.mcp_servers.settings import McpServer
from agents.model.client import MAX_REPLY_CHARS
from agents.model.sitting import MAX_CALLS
from agents.oversize import MAX_ANSWER_BYTES
from constellation import keys
from constellation.channels.discord import attachments
from constellation.ipc import wire
from constellation.values import MAX_MESSAGE_CHARS
from limit_trials.trial import (
    Act,
    borne,
    command,
    configure,
    daemon,
    filled,
    home,
    limit,
    refused,
    say,
    serve,
    with_daemon,
)
from limit_trials.words import TOO_LONG, prose
from memory.embedders import endpoints
from tests import loopback
from tests.fake_discord import PERSON, TOKEN, FakeDiscord, until

JSON, EVENTS = {"Content-Type": "application/json"}, {"Content-Type": "text/event-stream"}
ENDLESS = 2**40
CHAT = "why is the sky so blue, do you think?"
ANSWERED = "Light scatters"
LISTING_SERVER = """
import json, sys
tools = [{"name": f"t{n}", "inputSchema": {"type": "object"}} for n in range(int(sys.argv[1]))]
about = {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}}
about["serverInfo"] = {"name": "many", "version": "1"}
results = {"initialize": about, "tools/list": {"tools": tools}}
for asked in (each for each in map(json.loads, sys.stdin) if "id" in each):
    result = results.get(asked["method"])
    answer = {"result": result} if result else {"error": {"code": -32601, "message": "no"}}
    print(json.dumps({"jsonrpc": "2.0", "id": asked["id"], **answer}), flush=True)
"""


def on_the_socket(pieces: Iterable[bytes], answers: int = 1) -> Act:
    def act() -> str:
        with socket.socket(socket.AF_UNIX) as line:
            line.connect(os.path.relpath(home().socket))
            with suppress(ConnectionError):
                for piece in pieces:
                    line.sendall(piece)
            with line.makefile() as heard:
                return "".join(answer for _, answer in zip(range(answers), heard, strict=False))

    return with_daemon(act)


@limit("socket line, bytes", wire.MAX_REQUEST_BYTES, "protocol", "bytes at most", far=ENDLESS)
def socket_line(size: int) -> Act:
    head = b'{"v": 1, "id": 1, "op": "hello", "args": ['
    return on_the_socket(chain(filled(size, head, repeat(b"[]," * 1000), b"0]}"), [b"\n"]))


@refused("socket line, levels of nesting", 10**6, "one line of JSON")
def nested_line(size: int) -> Act:
    return on_the_socket([b"[" * size + b"\n"])


@limit("socket, requests unanswered", wire.MAX_UNANSWERED, "zone", "100 requests", far=10**6)
def unanswered(size: int) -> Act:
    return on_the_socket([wire.encode(id=1, op="status") * size], min(size, 100))


def over_mcp(*lines: str) -> Act:
    """The answer to the last line."""
    configure('[mcp]\nread = ["tasks", "notes"]\nwrite = ["tasks", "notes"]\n')
    about = {"name": "limits", "version": "1"}
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": about}
    opening = [
        {"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": hello},
        {"jsonrpc": "2.0", "method": "notifications/initialized"},
    ]

    def act() -> str:
        server = [sys.executable, "-P", "-m", "constellation", "mcp"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(server, text=True, **pipes) as mcp:
            for line in (*map(json.dumps, opening), *lines):
                print(line, file=mcp.stdin, flush=True)
            return next(line for line in mcp.stdout if json.loads(line).get("id") == 1)

    return with_daemon(act)


def tool_call(name: str, **arguments: object) -> str:
    call = {"name": name, "arguments": arguments}
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call})


@limit("MCP argument, characters", MAX_MESSAGE_CHARS, '"isError":false', "over 8 MB", far=5 * 10**7)
def mcp_argument(size: int) -> Act:
    return over_mcp(tool_call("recall_insert", text=prose(size)))


@borne("MCP call after a line nested so deep", 10**6, "stamps")
def nested_mcp(size: int) -> Act:
    return over_mcp("[" * size, tool_call("task_list"))


def lent_by(server: McpServer) -> Act:
    async def ask() -> str:
        connection = Connection("tools", server)
        try:
            return f"{len(await connection.tools())} tools"
        except ServerFailed as fault:
            return str(fault)
        finally:
            await connection.close()

    return lambda: asyncio.run(ask())


@limit("MCP server's tools", MAX_TOOLS, f"^{MAX_TOOLS} tools", f"^{MAX_TOOLS} tools", far=50_000)
def lent_tools(size: int) -> Act:
    Path("server.py").write_text(LISTING_SERVER)
    server = {"command": sys.executable, "args": [str(Path("server.py").resolve()), str(size)]}
    return lent_by(McpServer.model_validate(server | {"agents": ["flux"]}))


@refused("MCP server's answer over HTTP, bytes", ENDLESS, "couldn't be started or reached")
def endless_mcp(size: int) -> Act:
    url = serve(lambda _: (200, JSON, filled(size, b'{"result": "', repeat(b"a" * 2**16))))
    return lent_by(McpServer.model_validate({"url": url, "agents": ["flux"]}))


def completion(message: dict[str, object], kind: str = "message", tokens: int = 100) -> bytes:
    choice = {"index": 0, kind: {"role": "assistant", **message}}
    choice["finish_reason"] = "stop" if kind == "message" else None
    usage = {"prompt_tokens": tokens, "completion_tokens": 0, "total_tokens": tokens}
    head = {"id": "1", "object": "chat.completion" + ".chunk" * (kind == "delta"), "created": 1}
    return json.dumps(head | {"model": "m", "choices": [choice], "usage": usage}).encode()


def with_a_model(body: Iterable[bytes], headers: dict[str, str] = JSON, more: str = "") -> Act:
    configure(f'[model]\nname = "m"\nurl = "{serve(lambda _: (200, headers, body))}/v1"\n{more}')
    return say(CHAT)


@limit("model's reply, characters", MAX_REPLY_CHARS, ANSWERED, "far too long", far=10**7)
def reply(size: int) -> Act:
    text = ("Light scatters. " + "".join(f"Ray {n} bends. " for n in range(size // 10)))[:size]
    return with_a_model([completion({"content": text})])


@limit("model's answer, bytes", MAX_ANSWER_BYTES, ANSWERED, "far too long", far=ENDLESS)
def answer_bytes(size: int) -> Act:
    whole = completion({"content": "Light scatters."})
    return with_a_model(filled(size, whole, repeat(b" " * 2**16)))


@refused("model that streams for ever", 1, "far too long|taking too long", refusal_seconds=30)
def endless_stream(_: int) -> Act:
    with_a_model(repeat(b"data: %b\n\n" % completion({"content": "and on "}, "delta")), EVENTS)
    return chatting(CHAT)


@refused("model's answer, levels of nesting", 10**6, "language model")
def nested_answer(size: int) -> Act:
    return with_a_model([b"[" * size])


@refused("model that trickles for ever", 1, "taking too long")
def slow_model(_: int) -> Act:
    return with_a_model(time.sleep(0.5) or drop for drop in repeat(b" "))


@limit("model's calls in one answer", MAX_CALLS, "call number 24", "making sense", far=10**4)
def calls(size: int) -> Act:
    adding = [
        {"name": "task_add", "arguments": json.dumps({"title": f"call number {n}"})}
        for n in range(size)
    ]
    made = [{"id": f"c{n}", "type": "function", "function": f} for n, f in enumerate(adding)]
    answers = chain([completion({"tool_calls": made})], repeat(completion({"content": "Right."})))
    configure(f'[model]\nname = "m"\nurl = "{serve(lambda _: (200, JSON, [next(answers)]))}/v1"\n')
    return say("@entropy why are there so many numbers, do you think?")


@limit("model's tokens spent in a day", 999_999, ANSWERED, "today's cap", far=10**12)
def tokens(size: int) -> Act:
    act = with_a_model([completion({"content": "Light scatters."}, tokens=size)])
    act()
    return act


@refused("embedder's answer, bytes", ENDLESS, "by words only.*list of vectors")
def endless_embedder(size: int) -> Act:
    url = serve(lambda _: (200, JSON, filled(size, b'{"embeddings": [[', repeat(b"0.1," * 2**14))))
    configure(f'embedder_url = "{url}"\n')
    os.environ["PATTERN_EMBEDDER"] = "ollama"
    return command("search", "the code")


@limit("embedder's dimensions", endpoints.MAX_DIMENSIONS, r"\[\[0\.1", "list of vectors", far=10**6)
def dimensions(size: int) -> Act:
    url = serve(lambda _: (200, JSON, [json.dumps({"embeddings": [[0.1] * size]}).encode()]))

    def act() -> str:
        try:
            return str(asyncio.run(endpoints.Ollama(None, url, None).embed(["the code"])))
        except endpoints.EmbedderUnavailable as fault:
            return str(fault)

    return act


def attaching(files: list[bytes]) -> Act:
    configure(f"[discord]\nuser = {PERSON}\n")
    keys.store(home(), "discord", TOKEN)

    async def send(fake: FakeDiscord) -> str:
        await until(lambda: fake.sockets and fake.commands)
        named = {f"{n}.txt": ("text/plain", raw) for n, raw in enumerate(files)}
        await fake.dm("remember this", files=named)
        return (await fake.next())["content"]

    def act() -> str:
        loop, fake = asyncio.new_event_loop(), FakeDiscord()
        loop.run_until_complete(fake.__aenter__())
        loopback.confine(fake.port)
        with daemon():
            return loop.run_until_complete(send(fake))

    return act


@limit("Discord file, characters", MAX_MESSAGE_CHARS, "Kept|Noted", TOO_LONG, far=10**8)
def attachment(size: int) -> Act:
    return attaching([prose(size).encode()])


@refused("Discord, ten files of the most bytes read", attachments.MAX_BYTES, TOO_LONG)
def ten_attachments(size: int) -> Act:
    return attaching([b"a\n" * (size // 2)] * 10)


def chatting(text: str) -> Act:
    chat = [sys.executable, "-P", "-m", "constellation", "chat"]
    return with_daemon(
        lambda: subprocess.run(chat, input=text, capture_output=True, text=True).stdout
    )


@borne("messages piped into a chat at once", 200, "(?s)number 0.*number 199")
def flood(size: int) -> Act:
    return chatting("".join(f"add call number {n}\n" for n in range(size)))
