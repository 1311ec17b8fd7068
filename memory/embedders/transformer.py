"""Any sentence-transformers model. It needs the extra of that name."""

import asyncio
import os
import threading
from collections.abc import Sequence
from functools import partial
from typing import Any

from memory.embedders.embedder import EmbedderUnavailable, abandonable

DEFAULT_MODEL = "sentence-transformers/all-MiniLM-L6-v2"


class SentenceTransformer:
    def __init__(self, model: str | None = None) -> None:
        self._name = os.path.expanduser(model or DEFAULT_MODEL)  # noqa: PTH111
        self._model: Any = None
        # Its tokenizer can't be used from two threads at once.
        self._busy = threading.Lock()

    async def prepare(self, *, download: bool) -> str:
        if self._model is None:
            self._model = await abandonable(partial(self._load, download))
        return f"sentence-transformers {self._name}"

    async def embed(self, texts: Sequence[str]) -> list[list[float]]:
        return await asyncio.to_thread(self._embed, list(texts))

    def _embed(self, texts: list[str]) -> list[list[float]]:
        with self._busy:
            vectors: list[list[float]] = self._model.encode(texts, show_progress_bar=False).tolist()
        return vectors

    def _load(self, download: bool) -> Any:
        os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
        try:
            import sentence_transformers
        except ImportError as error:
            raise EmbedderUnavailable(
                "the extra pattern-constellation[sentence-transformers] isn't installed"
            ) from error
        try:
            return sentence_transformers.SentenceTransformer(
                self._name, local_files_only=not download
            )
        except Exception as error:
            # A missing, private or broken model each fails in a different library.
            raise EmbedderUnavailable(f"the model {self._name} couldn't be loaded") from error
