"""Embedders that are servers: Ollama, and any that speaks OpenAI's embeddings API."""

import json
import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from memory.embedders.embedder import EmbedderUnavailable, abandonable

# Ollama may have to load its model first. A search stops waiting long before this.
TIMEOUT_SECONDS = 60
# About 500 tokens, the context of the smallest common models. Some servers refuse more.
MAX_CHARS = 1500
# sqlite-vec's limit.
MAX_DIMENSIONS = 8192
# The widest vector, written out with a number to each indented line.
MAX_BYTES_A_TEXT = 64 * MAX_DIMENSIONS

_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


class _Endpoint(ABC):
    kind: str
    default_model: str
    default_url: str | None
    path: str

    def __init__(self, model: str | None, url: str | None, key: str | None) -> None:
        self._model = model or self.default_model
        self._url = (url or self.default_url or "").rstrip("/").removesuffix(self.path)
        self._key = key

    @abstractmethod
    def _vectors(self, answer: Any) -> list[Any]:
        """Those in the server's answer, in the order of the texts."""

    async def prepare(self, *, download: bool) -> str:
        if not self._url:
            raise EmbedderUnavailable("the setting embedder_url is missing")
        # Two servers may mean different models by one name.
        return f"{self.kind} {self._model} {urlsplit(self._url).netloc}"

    async def embed(self, texts: Sequence[str]) -> list[list[float]]:
        body = {"model": self._model, "input": [text[:MAX_CHARS] for text in texts]}
        most = MAX_BYTES_A_TEXT * len(texts)
        answer = await abandonable(partial(self._post, json.dumps(body).encode(), most))
        try:
            vectors = [[float(x) for x in vector] for vector in self._vectors(json.loads(answer))]
            [size] = {len(vector) for vector in vectors}
            is_finite = all(math.isfinite(x) for vector in vectors for x in vector)
            if len(vectors) == len(texts) and 0 < size <= MAX_DIMENSIONS and is_finite:
                return vectors
        except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
            pass
        raise EmbedderUnavailable("the embedding server's answer wasn't a list of vectors")

    def _post(self, body: bytes, most: int) -> bytes:
        from http.client import HTTPException
        from urllib import error, request

        post = request.Request(self._url + self.path, body, {"Content-Type": "application/json"})
        if self._key:
            post.add_unredirected_header("Authorization", f"Bearer {self._key}")
        # Notes meant for a server on this machine must not leave it through a proxy.
        is_local = urlsplit(self._url).hostname in _THIS_MACHINE
        opener = request.build_opener(request.ProxyHandler({} if is_local else None))
        try:
            with opener.open(post, timeout=TIMEOUT_SECONDS) as response:
                return bytes(response.read(most))
        except error.HTTPError as refusal:
            refusal.close()
            raise EmbedderUnavailable(
                f"the embedding server answered {refusal.code} for the model {self._model}"
            ) from None
        except (OSError, HTTPException, ValueError):
            raise EmbedderUnavailable("the embedding server can't be reached") from None


class Ollama(_Endpoint):
    kind = "ollama"
    default_model = "all-minilm"
    default_url = "http://localhost:11434"
    path = "/api/embed"

    def _vectors(self, answer: Any) -> list[Any]:
        return list(answer["embeddings"])


class OpenAiCompatible(_Endpoint):
    kind = "openai"
    default_model = "text-embedding-3-small"
    # Notes go to another company's server only where the person has named it.
    default_url = None
    path = "/embeddings"

    def _vectors(self, answer: Any) -> list[Any]:
        return [item["embedding"] for item in sorted(answer["data"], key=lambda i: i["index"])]
