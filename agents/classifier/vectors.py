"""A message's embedding, from the default embedder alone.

The shipped weights fit no other model, and a message must not go to a server to be understood.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

from tools.context import Context, Preferences
from tools.workshop import Workshop

Vector = Sequence[float]

# A request is made in the first few sentences, and embedding takes longer with each word.
MAX_CHARS = 400
DIMENSIONS = 384


def plain(text: str) -> str:
    """The text as it is embedded, in training and in use."""
    return " ".join(text[: 4 * MAX_CHARS].lower().replace("’", "'").split())[:MAX_CHARS]


def vector_of(ctx: Context, text: str) -> Vector | None:
    """None without the default embedder. The whole message's is there before the turn begins."""
    return vectors_of(ctx, [text])[0]


def vectors_of(ctx: Context, texts: Sequence[str]) -> list[Vector | None]:
    """Those that aren't known yet cost one new start of the transaction between them."""
    known = ctx.carried
    missing = [text for text in texts if _key(text) not in known]
    if missing and ctx.preferences.embedder == "default":
        known |= ctx.slowly("\n".join(map(_key, ["", *missing])), partial(_embed, missing)) or {}
    return [known.get(_key(text)) for text in texts]


async def foresee(text: str, preferences: Preferences, workshop: Workshop | None) -> dict[str, Any]:
    """What to carry into a message's transaction, so that it needn't start again."""
    return await _embed([text], workshop) if workshop and preferences.embedder == "default" else {}


async def _embed(texts: list[str], workshop: Workshop) -> dict[str, Any]:
    embeddings = await workshop.embed([plain(text) for text in texts])
    # A folder of the person's own may hold some other model.
    if not embeddings or len(embeddings[0].values) != DIMENSIONS:
        return dict.fromkeys(map(_key, texts))
    return {_key(text): each.values for text, each in zip(texts, embeddings, strict=True)}


def _key(text: str) -> str:
    return f"vector {plain(text)}"
