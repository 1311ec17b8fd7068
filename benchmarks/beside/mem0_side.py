"""Runs in mem0's environment: keeps one conversation's notes, and times a search for each question.

It reads a job as JSON, and prints the hits and times. With no model, notes are kept as they are
(`infer=False`), in mem0's default store, a local Qdrant.
"""

import json
import logging
import sys
import time
from pathlib import Path

from memory.embedders.minilm import MiniLm

JOB = json.load(sys.stdin)
PERSON = {"user_id": "person"}


class SameEmbedder:
    """Pattern's own, with the same weights and threads."""

    def __init__(self, config):
        self.config, self._model = config, MiniLm(JOB["embedder"])
        # Keeping isn't timed, so a note is embedded once for both set-ups.
        self._file = Path(JOB["vectors"])
        self._kept = json.loads(self._file.read_text()) if self._file.exists() else {}

    def embed(self, text, memory_action=None):
        if memory_action != "add":
            return self._model.embed_one(text)
        if text not in self._kept:
            self._kept[text] = self._model.embed_one(text)
        return self._kept[text]

    def embed_batch(self, texts, memory_action="add"):
        return [self.embed(text, memory_action) for text in texts]

    def save(self):
        self._file.write_text(json.dumps(self._kept))


def open_memory():
    if not JOB["extras"]:
        # As if they weren't installed.
        sys.modules.update(spacy=None, fastembed=None)
    from mem0 import Memory
    from mem0.utils.factory import EmbedderFactory

    EmbedderFactory.provider_to_class["fastembed"] = "__main__.SameEmbedder"
    store = {"path": "qdrant", "embedding_model_dims": 384}
    config = {
        "embedder": {"provider": "fastembed"},
        "vector_store": {"provider": "qdrant", "config": store},
        "llm": {"config": {"api_key": "unused", "openai_base_url": JOB["model"]}},
    }
    memory = Memory.from_config(config)
    if JOB["extras"]:
        from fastembed import SparseTextEmbedding
        from mem0.utils.spacy_models import get_nlp_full
        from spacy.lang.en import STOP_WORDS

        if get_nlp_full() is None:
            sys.exit("spaCy's English model didn't load.")
        # All that this model downloads is a list of stop words, and mem0 has dropped spaCy's by
        # the time that it is asked.
        memory.vector_store._bm25_encoder = SparseTextEmbedding(
            "Qdrant/bm25", specific_model_path=".", stopwords=STOP_WORDS
        )
        if not memory.vector_store._encode_bm25("garden"):
            sys.exit("mem0's keyword search isn't working.")
    return memory


def main():
    logging.disable(logging.WARNING)
    memory = open_memory()
    for note in JOB["notes"]:
        about = {"note": note["id"], "created_at": note["at"]}
        memory.add(note["text"], **PERSON, metadata=about, infer=False)
    memory.embedding_model.save()
    answers = []
    # The first is asked twice, since that loads things.
    for question in JOB["questions"][:1] + JOB["questions"]:
        began = time.perf_counter()
        found = memory.search(question["q"], filters=PERSON, top_k=JOB["depth"])["results"]
        seconds = time.perf_counter() - began
        answers.append([[hit["metadata"]["note"] for hit in found], seconds])
    memory.vector_store.client.close()
    print(json.dumps(answers[1:]))


if __name__ == "__main__":
    main()
