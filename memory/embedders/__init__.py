"""Turning text into vectors. Each kind imports its libraries only when it is first used."""

from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from memory.embedders.embedder import Embedder, EmbedderUnavailable
from memory.embedders.endpoints import Ollama, OpenAiCompatible
from memory.embedders.minilm import MiniLm
from memory.embedders.transformer import SentenceTransformer

__all__ = ["Embedder", "EmbedderChoice", "EmbedderKind", "EmbedderUnavailable", "embedder_for"]

EmbedderKind = Literal["default", "off", "sentence-transformers", "ollama", "openai"]


@dataclass(frozen=True)
class EmbedderChoice:
    kind: EmbedderKind = "default"
    # A model's name, or the folder that holds it.
    model: str | None = None
    url: str | None = None
    key: str | None = field(default=None, repr=False)


@cache
def embedder_for(choice: EmbedderChoice) -> Embedder | None:
    """One for each choice, so that a process loads a model once however many homes it opens."""
    match choice.kind:
        case "off":
            return None
        case "default":
            return MiniLm(choice.model)
        case "sentence-transformers":
            return SentenceTransformer(choice.model)
        case "ollama":
            return Ollama(choice.model, choice.url, choice.key)
        case "openai":
            return OpenAiCompatible(choice.model, choice.url, choice.key)
