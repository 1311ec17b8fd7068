"""A model's provider on loopback, which answers from a script in the format that it is asked in."""

import json
import re
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from functools import partialmethod
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

from tests import provider_formats as formats

INPUT_TOKENS, OUTPUT_TOKENS = 1000, 50
_IDS = count()


@dataclass
class ToolCall:
    name: str
    arguments: str


@dataclass
class Fault:
    status: int
    body: str
    kind: str = "application/json"


class Provider:
    """Each answer is a text, a call, a fault, `HANG`, `DROP`, or a list of texts and calls.

    In a streamed list, a `threading.Event` is waited for, and `HANG` and `DROP` strike there.
    A request that a real provider would refuse gets a 400, and fails the test at its end.
    """

    HANG, DROP = "<hang>", "<drop>"
    # An OpenAI stream that holds this ends cleanly, with no reason given.
    PETER_OUT = object()

    def __init__(self):
        self.requests, self.headers, self.sizes, self.violations = [], [], [], []
        self._answers = deque()
        self.script = lambda body: self._answers.popleft() if self._answers else self.fault(500)
        self.is_hanging, self.stopped = threading.Event(), threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.provider = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def openai(self):
        """A `[model]` section."""
        return {"name": "scripted", "url": f"{self.url}/v1"}

    def anthropic(self, monkeypatch):
        monkeypatch.setenv("ANTHROPIC_BASE_URL", self.url)
        monkeypatch.setenv("ANTHROPIC_API_KEY", "test-key")
        return {"name": "anthropic:claude-haiku-4-5"}

    def hosting(self, name, monkeypatch):
        """Stand in for all four hosted providers. OpenRouter's address has no variable."""
        from pydantic_ai.providers.openrouter import OpenRouterProvider

        here = partialmethod(OpenRouterProvider.__init__, base_url=self.url)
        monkeypatch.setattr(OpenRouterProvider, "__init__", here)
        for prefix in ("ANTHROPIC", "OPENAI", "GOOGLE_GEMINI"):
            monkeypatch.setenv(f"{prefix}_BASE_URL", self.url)
        monkeypatch.setenv(f"{name.partition(':')[0].upper()}_API_KEY", "test-key")
        return {"name": name}

    def will(self, *answers):
        self._answers.extend(answers)

    @staticmethod
    def call(tool, /, **arguments):
        return ToolCall(tool, json.dumps(arguments))

    def answer(self, **fields):
        return self.call("answer", **fields)

    @staticmethod
    def fault(status, body='{"error": {"type": "error", "message": "no"}}', **more):
        return Fault(status, body, **more)

    def sent(self, place=-1):
        """All of one request, as text to look in."""
        return json.dumps(self.requests[place], ensure_ascii=False)

    def tools(self, place=-1):
        return formats.tools_in(self.requests[place])

    def stop(self):
        if not self.stopped.is_set():
            self.stopped.set()
            self._server.shutdown()
            self._server.server_close()
        assert self.violations == []


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        provider = self.server.provider
        raw = self.rfile.read(int(self.headers["Content-Length"]))
        body = json.loads(raw)
        provider.requests.append(body)
        provider.headers.append(self.headers)
        provider.sizes.append(len(raw))
        provider.violations += (refused := list(formats.refusals(body)))
        answer = provider.fault(400) if refused else provider.script(body)
        parts = answer if isinstance(answer, list) else [answer]
        is_anthropic = "/messages" in self.path
        with suppress(ConnectionError):
            if isinstance(answer, Fault):
                self._send(answer.status, answer.kind, answer.body)
            elif "messages" not in body:
                self._answer_in_another_format(body, parts)
            elif body.get("stream"):
                self._stream((_anthropic_events if is_anthropic else _openai_events)(body, parts))
            elif not any(map(self._strikes, parts)):
                whole = (_anthropic_whole if is_anthropic else _openai_whole)(body, parts)
                self._send(200, "application/json", json.dumps(whole))

    def _answer_in_another_format(self, body, parts):
        if any(map(self._strikes, parts)):
            return
        given = (list(filter(_is_text, parts)), _calls(parts), (INPUT_TOKENS, OUTPUT_TOKENS))
        if google := re.search(r"/models/(.+):", self.path):
            whole, events = formats.google_whole(google[1], *given), formats.google_events
        else:
            whole, events = formats.responses_whole(body, *given), formats.responses_events
        if body.get("stream") or "alt=sse" in self.path:
            self._stream(events(whole))
        else:
            self._send(200, "application/json", json.dumps(whole))

    def _strikes(self, part):
        provider = self.server.provider
        if isinstance(part, threading.Event):
            part.wait(60)
        elif part == Provider.HANG:
            provider.is_hanging.set()
            provider.stopped.wait(60)
        return part in (Provider.HANG, Provider.DROP)

    def _send(self, status, kind, text):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())

    def _stream(self, events):
        self.protocol_version = "HTTP/1.1"
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Transfer-Encoding", "chunked")
        self.send_header("Connection", "close")
        self.end_headers()
        for event in events:
            if isinstance(event, dict):
                name = f"event: {event['type']}\n" if "type" in event else ""
                data = f"{name}data: {json.dumps(event)}\n\n".encode()
                self.wfile.write(b"%x\r\n%b\r\n" % (len(data), data))
            elif self._strikes(event):
                return
        self.wfile.write(b"0\r\n\r\n")


def _is_text(part):
    return isinstance(part, str) and part not in (Provider.HANG, Provider.DROP)


def _calls(parts):
    return [part for part in parts if isinstance(part, ToolCall)]


def _openai_call(call):
    function = {"name": call.name, "arguments": call.arguments}
    return {"id": f"call_{next(_IDS)}", "type": "function", "function": function}


def _openai(body, kind, choice):
    usage = {"prompt_tokens": INPUT_TOKENS, "completion_tokens": OUTPUT_TOKENS}
    usage["total_tokens"] = INPUT_TOKENS + OUTPUT_TOKENS
    head = {"id": "chat", "object": kind, "created": 1, "model": body["model"]}
    if "/" in body["model"]:
        # OpenRouter names who served it, and passes on their reason beside its own.
        head["provider"] = "Anthropic"
        choice = choice | {"native_finish_reason": choice["finish_reason"]}
    ending = {"usage": usage} if choice["finish_reason"] else {}
    return head | {"choices": [{"index": 0, **choice}]} | ending


def _openai_whole(body, parts):
    message = {"role": "assistant", "content": "".join(filter(_is_text, parts)) or None}
    message["tool_calls"] = list(map(_openai_call, _calls(parts))) or None
    reason = "tool_calls" if _calls(parts) else "stop"
    return _openai(body, "chat.completion", {"message": message, "finish_reason": reason})


def _openai_events(body, parts):
    def chunk(delta, reason=None):
        return _openai(body, "chat.completion.chunk", {"delta": delta, "finish_reason": reason})

    for place, part in enumerate(parts):
        if _is_text(part):
            yield from (chunk({"content": word}) for word in re.findall(r"\s*\S+|\s+", part))
        elif isinstance(part, ToolCall):
            yield chunk({"tool_calls": [{"index": place, **_openai_call(part)}]})
        else:
            yield part
    if Provider.PETER_OUT not in parts:
        yield chunk({}, "tool_calls" if _calls(parts) else "stop")


def _anthropic_block(part):
    if _is_text(part):
        return {"type": "text", "text": part}
    call = {"type": "tool_use", "id": f"toolu_{next(_IDS)}", "name": part.name}
    return call | {"input": json.loads(part.arguments)}


def _anthropic_whole(body, parts):
    return {
        "id": "msg",
        "type": "message",
        "role": "assistant",
        "model": body["model"],
        "content": [_anthropic_block(p) for p in parts if _is_text(p) or isinstance(p, ToolCall)],
        "stop_reason": "tool_use" if _calls(parts) else "end_turn",
        "usage": {"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS},
    }


def _anthropic_events(body, parts):
    whole = _anthropic_whole(body, parts)
    yield {"type": "message_start", "message": whole | {"content": [], "stop_reason": None}}
    places = count()
    for part in parts:
        if _is_text(part):
            block, delta = _anthropic_block(""), {"type": "text_delta", "text": part}
        elif isinstance(part, ToolCall):
            block = _anthropic_block(part) | {"input": {}}
            delta = {"type": "input_json_delta", "partial_json": part.arguments}
        else:
            yield part
            continue
        index = next(places)
        yield {"type": "content_block_start", "index": index, "content_block": block}
        yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    ending = {"stop_reason": whole["stop_reason"]}
    yield {"type": "message_delta", "delta": ending, "usage": {"output_tokens": OUTPUT_TOKENS}}
    yield {"type": "message_stop"}
