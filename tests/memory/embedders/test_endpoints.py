"""Embedding through a server, and what a search does as that server changes or fails."""

import asyncio
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from constellation import indexer
from memory.archive.store import Space


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append((self.path, self.headers["Authorization"], body))
        server.may_answer.wait()
        vectors = [self.vector(text) for text in body["input"]]
        items = [{"index": i, "embedding": vector} for i, vector in enumerate(vectors)]
        answer = {"embeddings": vectors} if self.path == "/api/embed" else {"data": items[::-1]}
        self.send_response(server.status)
        self.end_headers()
        self.wfile.write(server.garbage or json.dumps(answer).encode())

    def vector(self, text):
        is_feline = "cat" in text or "kitten" in text
        return [1.0 if is_feline else -1.0] * self.server.dimensions

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.dimensions, server.status, server.garbage = [], 12, 200, None
        server.may_answer = threading.Event()
        server.may_answer.set()
        server.handle_error = lambda *_: None
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.may_answer.set()
        server.shutdown()


@pytest.fixture
async def person(new_person, server):
    person = await new_person(embedder="ollama", embedder_url=server.url)
    for text in ("the cat is at the vet", "rent is due"):
        await person.calls("recall.insert", text=text)
    return person


async def found(person, query):
    return [hit["text"] for hit in (await person.calls("search", query=query))["hits"]]


async def state(person):
    return await person.runtime.transactions.run(
        lambda ctx: (ctx.archive.space(), len(ctx.archive.unembedded(9)))
    )


async def until(condition):
    async with asyncio.timeout(60):
        while not await condition():
            await asyncio.sleep(0.01)


async def test_ollama_finds_by_meaning(person, server):
    assert await found(person, "kitten") == ["the cat is at the vet"]
    assert server.requests[0] == ("/api/embed", None, {"model": "all-minilm", "input": ["kitten"]})


async def test_an_openai_server_gets_only_the_key_that_was_set_for_it(
    new_person, server, monkeypatch
):
    monkeypatch.setenv("OPENAI_API_KEY", "another")
    url = f"{server.url}/v1/"
    person = await new_person(embedder="openai", embedder_url=url, embedder_key="sesame")
    for text in ("the cat is at the vet", "rent is due"):
        await person.calls("recall.insert", text=text)
    assert await found(person, "kitten") == ["the cat is at the vet"]
    assert {request[:2] for request in server.requests} == {("/v1/embeddings", "Bearer sesame")}


async def test_a_turn_that_is_no_search_embeds_nothing(person, server):
    for text in ("remind me at 3pm to call mum", "what's on today", "note: bins go out monday"):
        await person.says(text)
    assert server.requests == []


async def test_a_new_dimension_embeds_everything_again(person, server):
    await found(person, "kitten")
    server.dimensions = 30
    assert await found(person, "kitten") == ["the cat is at the vet"]
    space, waiting = await state(person)
    assert (space.dimensions, waiting) == (30, 0)


async def test_a_new_model_embeds_everything_again_in_the_background(person, new_person, server):
    await found(person, "kitten")
    await person.simulation.power_off()
    person = await new_person(
        home=person.home, embedder="ollama", embedder_url=server.url, embedder_model="other"
    )

    async def is_done():
        return await state(person) == (Space(f"ollama other 127.0.0.1:{server.server_port}", 12), 0)

    async with person.runtime.running():
        await until(is_done)


async def test_a_hung_server_holds_up_neither_a_turn_nor_a_search(person, server, monkeypatch):
    monkeypatch.setattr(indexer, "QUERY_SECONDS", 0.01)
    server.may_answer.clear()

    async def is_asked():
        return server.requests

    async with person.runtime.running():
        await until(is_asked)
        assert (await person.says("note: the key is under the pot")).intents == ["note.add"]
        reply = await person.says("where did i put the key")
    assert "under the pot" in reply.text and "words only" in reply.text


@pytest.mark.parametrize(
    ("status", "garbage", "reason"),
    [
        (404, None, "answered 404"),
        (200, b"<html>", "wasn't a list of vectors"),
        (200, b'{"embeddings": [[NaN]]}', "wasn't a list of vectors"),
        (200, b'{"embeddings": []}', "wasn't a list of vectors"),
    ],
)
async def test_a_failing_server_leaves_search_by_words(person, server, status, garbage, reason):
    server.status, server.garbage = status, garbage
    reply = await person.says("what did i say about rent")
    assert "rent is due" in reply.text and reason in reply.text
