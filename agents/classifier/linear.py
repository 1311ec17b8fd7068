"""Multinomial logistic regression over named features and, optionally, an embedding.

Importing this loads numpy, so import it where it is used.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

# An embedding is scaled to this length, beside features that are each 1. Of 1 to 12, this did
# best on held-out examples.
VECTOR_LENGTH = 6.0


@dataclass(frozen=True)
class Linear:
    labels: list[str]
    features: list[str]
    # One row for each feature, then one for each dimension of the embedding, then the bias.
    weights: Floats
    # Names what it was trained on, so that a test can tell when it is out of date.
    digest: str

    def probabilities(
        self, features: Iterable[str], vector: Sequence[float] | None = None
    ) -> dict[str, float]:
        """By label. It takes a vector if, and only if, it was trained with them."""
        rows = sorted({self._rows[name] for name in features if name in self._rows})
        scores = self.weights[rows].sum(axis=0) + self.weights[-1]
        if vector is not None:
            scores += scaled(vector) @ self.weights[len(self.features) : -1]
        return dict(zip(self.labels, softmax(scores).tolist(), strict=True))

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.features)}

    def save(self, path: Path) -> None:
        """In one byte a weight, which moves a probability by about a hundredth."""
        step = np.abs(self.weights).max(axis=0) / 127
        np.savez_compressed(
            path,
            names=np.frombuffer("\n".join([*self.labels, *self.features]).encode(), np.uint8),
            steps=np.rint(self.weights / step).astype(np.int8),
            step=step,
            digest=self.digest,
        )

    @classmethod
    def load(cls, path: Path) -> "Linear":
        with np.load(path) as file:
            names, count = file["names"].tobytes().decode().split("\n"), len(file["step"])
            weights = file["steps"] * file["step"]
            return cls(names[:count], names[count:], weights, str(file["digest"]))


def scaled(vector: Sequence[float]) -> Floats:
    values = np.asarray(vector, np.float32)
    return values * np.float32(VECTOR_LENGTH / (np.linalg.norm(values) or 1))


def softmax(scores: Floats) -> Floats:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Floats = raised / raised.sum(axis=-1, keepdims=True)
    return shares
