"""The default embedder: all-MiniLM-L6-v2, quantized, on onnxruntime."""

import asyncio
import hashlib
import logging
import os
import threading
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import platformdirs

from memory.embedders.embedder import EmbedderUnavailable, abandonable

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
TOKENIZER = "tokenizer.json"
WEIGHTS = "onnx/model_quantized.onnx"
# Where a folder of the person's own may hold the weights, the preferred first.
WEIGHTS_PLACES = (WEIGHTS, "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
# The length that sentence-transformers gives this model.
MAX_TOKENS = 256


def cache_folder() -> Path:
    return platformdirs.user_cache_path("pattern") / "all-MiniLM-L6-v2"


class MiniLm:
    def __init__(self, folder: str | None = None) -> None:
        self._is_cached = folder is None
        self._folder = Path(os.path.expanduser(folder)) if folder else cache_folder()  # noqa: PTH111
        self._name: str | None = None
        self._loading = threading.Lock()
        self._loaded: tuple[Any, Any] | None = None

    async def prepare(self, *, download: bool) -> str:
        self._name = self._name or await abandonable(partial(self._fetch, download))
        return self._name

    async def embed(self, texts: Sequence[str]) -> list[list[float]]:
        # One at a time: a quantized model scales a batch as a whole, so a text's vector would
        # depend on its company. Without padding, that is no slower.
        return await asyncio.to_thread(lambda: [self.embed_one(text) for text in texts])

    def _weights(self) -> Path | None:
        found = (path for place in WEIGHTS_PLACES if (path := self._folder / place).is_file())
        return next(found, None) if (self._folder / TOKENIZER).is_file() else None

    def _fetch(self, download: bool) -> str:
        if self._is_cached and not self._weights():
            if not download:
                raise EmbedderUnavailable("the search model downloads only while `pattern` runs")
            self._download()
        if not (weights := self._weights()):
            raise EmbedderUnavailable(f"{self._folder} doesn't hold {TOKENIZER} and {WEIGHTS}")
        try:
            with weights.open("rb") as file:
                return f"all-MiniLM-L6-v2 {hashlib.file_digest(file, 'sha256').hexdigest()[:16]}"
        except OSError as error:
            raise EmbedderUnavailable(f"{weights} can't be read") from error

    def _download(self) -> None:
        os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
        from huggingface_hub import hf_hub_download

        logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
        try:
            for name in (TOKENIZER, WEIGHTS):
                hf_hub_download(REPOSITORY, name, local_dir=self._folder, token=False)
        except Exception as error:
            # The hub's client lets through the errors of whichever HTTP library it uses.
            raise EmbedderUnavailable("the search model couldn't be downloaded") from error

    def embed_one(self, text: str) -> list[float]:
        with self._loading:
            self._loaded = self._loaded or self._load()
        tokenizer, session = self._loaded
        ids = tokenizer.encode(text).ids
        inputs = {
            "input_ids": [ids],
            "attention_mask": [[1] * len(ids)],
            "token_type_ids": [[0] * len(ids)],
        }
        vector: list[float] = session.run(None, inputs)[0][0].mean(axis=0).tolist()
        return vector

    def _load(self) -> tuple[Any, Any]:
        # Otherwise importing it makes a device id and reports to its makers, before the call
        # below can stop it.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # A pool of threads would spin between texts, and an arena would keep its peak size.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        options.log_severity_level = 4
        weights = self._weights()
        try:
            tokenizer = Tokenizer.from_file(str(self._folder / TOKENIZER))
            session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
        except Exception as error:
            # Neither library's errors share a narrower class.
            raise EmbedderUnavailable(
                f"the search model in {self._folder} is damaged, and needs deleting or replacing"
            ) from error
        tokenizer.no_padding()
        tokenizer.enable_truncation(MAX_TOKENS)
        return tokenizer, session
