"""The real socket, server and clients, around a runtime that only echoes."""

import asyncio
import json
from types import SimpleNamespace

import pytest

from constellation import one_shot
from constellation.channels.channel import DeliveryFailed
from constellation.channels.terminal.chats import OpenChats
from constellation.channels.terminal.conversation import Conversation
from constellation.home import Home
from constellation.ipc import peer, wire
from constellation.ipc.address import short_address
from constellation.ipc.client import Client
from constellation.ipc.server import Server
from constellation.values import Outgoing, Status
from memory.errors import PatternError
from tools.code import library

REMINDER = Outgoing(99, "reminder", "flux", "Stretch")


class Echo:
    def __init__(self):
        self.heard = []
        self.opened = asyncio.Queue()
        self.before_answering = lambda: None

    async def hear(self, inbound, answer, show=None):
        self.heard.append(inbound)
        self.before_answering()
        await answer(Outgoing(len(self.heard), "reply", "pattern", inbound.text))

    async def status(self):
        return Status("UTC", None, [], 0)

    async def call(self, op, args, seen):
        raise KeyError("the person's own words")

    def channel_opened(self):
        self.opened.put_nowait(True)


class RawClient:
    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer

    async def read(self):
        return json.loads(await asyncio.wait_for(self.reader.readline(), 30))

    async def ask(self, line):
        self.writer.write(line)
        return await self.read()

    def confirm(self, message):
        self.writer.write(wire.encode(op="shown", args={"id": message.id}))


@pytest.fixture
async def daemon(tmp_path):
    home, runtime, chats, clients = Home.at(tmp_path), Echo(), OpenChats(), []
    server = Server(home, chats, on_stop=lambda _: None)
    server.serve(runtime)
    await server.listen()

    async def connect(*, as_chat=False):
        with short_address(home.socket) as address:
            clients.append(RawClient(*await asyncio.open_unix_connection(address)))
        if as_chat:
            await clients[-1].ask(wire.encode(id=1, op="open_chat"))
            await runtime.opened.get()
        return clients[-1]

    def hang_up():
        for each in server._peers:
            each.close()

    yield SimpleNamespace(home=home, runtime=runtime, chats=chats, connect=connect, hang_up=hang_up)
    for client in clients:
        client.writer.close()
    await server.close("stopped")


async def test_every_chat_gets_a_reminder_and_sending_waits_for_one_to_show_it(daemon):
    assert not daemon.chats.is_open
    chats = [await daemon.connect(as_chat=True) for _ in range(2)]
    sending = asyncio.create_task(daemon.chats.send(REMINDER))
    for chat in chats:
        assert wire.read_outgoing((await chat.read())["data"]) == REMINDER
    assert not sending.done()
    chats[1].confirm(REMINDER)
    await sending


async def test_a_chat_that_dies_before_showing_a_reminder_has_not_taken_it(daemon):
    chat = await daemon.connect(as_chat=True)
    sending = asyncio.create_task(daemon.chats.send(REMINDER))
    await chat.read()
    chat.writer.close()
    with pytest.raises(DeliveryFailed):
        await sending


async def test_a_frozen_chat_counts_as_closed_until_it_thaws(daemon, monkeypatch):
    monkeypatch.setattr(peer, "SHOWN_SECONDS", 0.01)
    chat = await daemon.connect(as_chat=True)
    with pytest.raises(DeliveryFailed):
        await daemon.chats.send(REMINDER)
    assert not daemon.chats.is_open
    chat.confirm(REMINDER)
    await daemon.runtime.opened.get()
    assert daemon.chats.is_open


@pytest.mark.parametrize(
    "line",
    [
        b"\xff\n",
        b"[1]\n",
        b"[" * 100_000 + b"\n",
        b"x" * (wire.MAX_REQUEST_BYTES + 1),
        wire.encode(id=1, op="dance"),
        wire.encode(id=1, op="hear", args={"message": {"text": 5}}),
        wire.encode(v=2, id=1, op="status"),
    ],
    ids=["binary", "list", "deep", "huge", "unknown", "incomplete", "other version"],
)
async def test_a_bad_request_is_refused_and_the_daemon_carries_on(daemon, line):
    assert "error" in await (await daemon.connect()).ask(line)
    hello = await (await daemon.connect()).ask(wire.encode(v=7, id=2, op="hello"))
    assert hello["result"]["protocol"] == wire.PROTOCOL


async def test_the_longest_message_fits_a_request(daemon):
    inbound = wire.new_inbound("🎉" * 1_000_000 + "the end")
    outcome = await asyncio.to_thread(one_shot.hear, daemon.home, inbound, lambda _: None)
    assert len(outcome.reply.text) == wire.MAX_SENT_CHARS
    assert outcome.reply.text.endswith("the end")


async def test_the_largest_code_library_fits_a_request_and_more_is_refused_by_name(daemon):
    async def call(op, args, **_):
        return Outgoing(1, "reply", "pattern", str(len(args["text"])))

    daemon.runtime.call, text = call, "я" * (library.MAX_BYTES // 2)
    outcome = await asyncio.to_thread(one_shot.call, daemon.home, "any", {"text": text})
    assert outcome.reply.text == str(len(text))
    with pytest.raises(PatternError, match="over 8 MB"):
        await asyncio.to_thread(one_shot.call, daemon.home, "any", {"text": 2 * text})


async def test_a_flood_of_requests_is_cut_off_but_any_number_may_come_in_turn(daemon):
    request, client = wire.encode(id=1, op="status"), await daemon.connect()
    for _ in range(2 * wire.MAX_UNANSWERED):
        assert "result" in await client.ask(request)
    assert "may wait for an answer" in (await client.ask(request * 1000))["error"]


async def test_a_fault_in_the_runtime_is_one_sentence(daemon):
    with pytest.raises(PatternError, match="went wrong inside Pattern"):
        await asyncio.to_thread(one_shot.call, daemon.home, "agenda")


def lose_first_answer(daemon):
    daemon.runtime.before_answering = lambda: len(daemon.runtime.heard) == 1 and daemon.hang_up()


async def test_a_command_that_is_cut_off_sends_the_very_same_message_again(daemon):
    lose_first_answer(daemon)
    inbound, shown = wire.new_inbound("hello"), []
    await asyncio.to_thread(one_shot.hear, daemon.home, inbound, shown.append)
    assert daemon.runtime.heard == [inbound, inbound]
    assert len(shown) == 1


async def test_a_chat_resends_when_cut_off_and_shows_a_repeat_once(daemon):
    shown = []
    view = SimpleNamespace(
        show=lambda message, is_begun: shown.append(message),
        note=shown.append,
        set_status=lambda _: None,
    )
    client = await asyncio.to_thread(Client.connect, daemon.home)
    conversation = Conversation(daemon.home, client, view)
    running = asyncio.create_task(asyncio.to_thread(conversation.run))
    try:
        await daemon.runtime.opened.get()
        await daemon.chats.send(REMINDER)
        await daemon.chats.send(REMINDER)
        lose_first_answer(daemon)
        conversation.say("hello")
    finally:
        conversation.finish()
        await running
    first, again = daemon.runtime.heard
    assert first == again
    assert [message.text for message in shown] == ["Stretch", "hello"]
