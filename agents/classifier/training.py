"""Fits a `Linear` to labelled samples, the same way each time. Only `scripts/train*.py` use it."""

import asyncio
import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from agents.classifier.linear import Linear, scaled, softmax
from agents.classifier.vectors import Vector, plain
from memory.embedders.minilm import MiniLm, cache_folder

BATCH = 128
# Each feature is hidden from this share of the samples, so that no one word decides.
DROPOUT = 0.25
# Of the batches, to be averaged. Taking each would cost more than the training.
EVERY = 8


@dataclass(frozen=True)
class Sample:
    label: str
    features: Sequence[str]
    vector: Vector | None = None
    weight: float = 1.0


def train(
    samples: Sequence[Sample],
    digest: str,
    *,
    epochs: int = 15,
    decay: float = 3e-5,
    rarest: int = 2,
    rate: float = 0.25,
    damping: float = 1e-5,
    vector_share: float = 1.0,
    averaged: bool = False,
) -> Linear:
    """By AdaGrad, with an L2 `decay`. Features in fewer than `rarest` samples are left out.

    More `damping` gives rare features smaller steps, and a `vector_share` under 1 leaves more to
    the words. With many labels, the `averaged` weights of later steps are steadier than the last.
    """
    labels = sorted({sample.label for sample in samples})
    counts = Counter(name for sample in samples for name in set(sample.features))
    features = sorted(name for name, count in counts.items() if count >= rarest)
    row_of = {name: row for row, name in enumerate(features)}
    rows = [np.array(sorted({row_of[f] for f in s.features if f in row_of}), int) for s in samples]
    dense = np.array([[*scaled(s.vector or ()), 1] for s in samples], np.float32)
    dense[:, :-1] *= vector_share
    dense_rows = len(features) + np.arange(dense.shape[1])
    wanted = np.eye(len(labels), dtype=np.float32)[[labels.index(s.label) for s in samples]]
    importance = np.array([[s.weight] for s in samples], np.float32)
    weights = np.zeros((len(features) + dense.shape[1], len(labels)), np.float32)
    history = np.full_like(weights, damping)
    random = np.random.default_rng(0)
    total, steps = np.zeros_like(weights), 0
    for epoch in range(epochs):
        for batch in np.array_split(random.permutation(len(samples)), len(samples) // BATCH + 1):
            # Only the features that this batch has take part.
            used, columns = np.unique(np.concatenate([rows[i] for i in batch]), return_inverse=True)
            owners = np.repeat(np.arange(len(batch)), [len(rows[i]) for i in batch])
            inputs = np.zeros((len(batch), len(used)), np.float32)
            inputs[owners, columns] = (random.random(len(owners)) > DROPOUT) / (1 - DROPOUT)
            inputs, used = np.hstack([inputs, dense[batch]]), np.concatenate([used, dense_rows])
            error = (softmax(inputs @ weights[used]) - wanted[batch]) * importance[batch]
            gradient = inputs.T @ error / len(batch) + decay * weights[used]
            history[used] += gradient**2
            weights[used] -= rate * gradient / np.sqrt(history[used])
            if averaged and epoch >= epochs // 2 and batch[0] % EVERY == 0:
                total, steps = total + weights, steps + 1
    weights = (total / steps).astype(np.float32) if steps else weights
    weights[dense_rows[:-1]] *= vector_share
    return Linear(labels, features, weights, digest)


def digest_of(parts: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()


def embed(texts: Sequence[str]) -> list[Vector]:
    """With the default embedder. Vectors are kept beside it, so a second build is quick."""
    embedder = MiniLm()
    name = asyncio.run(embedder.prepare(download=True))
    wanted = [plain(text) for text in texts]
    folder = cache_folder() / f"examples-{name[-16:]}"
    folder.mkdir(exist_ok=True)
    paths = {text: folder / digest_of([text])[:32] for text in wanted}
    missing = [text for text, path in paths.items() if not path.exists()]
    for text, vector in zip(missing, asyncio.run(embedder.embed(missing)), strict=True):
        np.array(vector, np.float32).tofile(paths[text])
    return [np.fromfile(paths[text], np.float32).tolist() for text in wanted]
