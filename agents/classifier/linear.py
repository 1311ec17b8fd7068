"""Multinomial logistic regression over named features and, optionally, an embedding.

Importing this loads numpy, so import it where it is used.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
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
    # In order.
    features: list[str]
    # One row for each feature, then one for each dimension of the embedding, then the bias.
    weights: Floats | NDArray[np.int8]
    # Names what it was trained on, so that a test can tell when it is out of date.
    digest: str
    # What a weight of 1 is worth, by label. Loaded weights stay as bytes, a quarter of the size.
    step: Floats | float = 1.0

    def probabilities(
        self, features: Iterable[str], vector: Sequence[float] | None = None
    ) -> dict[str, float]:
        """By label. It takes a vector if, and only if, it was trained with them."""
        rows = sorted({row for name in features if (row := self._row_of(name)) is not None})
        scores = self._values(rows).sum(axis=0) + self._values(-1)
        if vector is not None:
            scores += scaled(vector) @ self._values(slice(len(self.features), -1))
        return dict(zip(self.labels, softmax(scores).tolist(), strict=True))

    def _row_of(self, name: str) -> int | None:
        row = bisect_left(self.features, name)
        return row if row < len(self.features) and self.features[row] == name else None

    def _values(self, rows: list[int] | slice | int) -> Floats:
        return np.asarray(self.weights[rows] * self.step, np.float32)

    def save(self, path: Path) -> None:
        """In one byte a weight, which moves a probability by about a hundredth."""
        weights = self._values(slice(None))
        step = np.abs(weights).max(axis=0) / 127
        np.savez_compressed(
            path,
            names=np.frombuffer("\n".join([*self.labels, *self.features]).encode(), np.uint8),
            steps=np.rint(weights / step).astype(np.int8),
            step=step,
            digest=self.digest,
        )

    @classmethod
    def load(cls, path: Path) -> "Linear":
        with np.load(path) as file:
            names, count = file["names"].tobytes().decode().split("\n"), len(file["step"])
            digest = str(file["digest"])
            return cls(names[:count], names[count:], file["steps"], digest, file["step"])


def scaled(vector: Sequence[float]) -> Floats:
    values = np.asarray(vector, np.float32)
    return values * np.float32(VECTOR_LENGTH / (np.linalg.norm(values) or 1))


def softmax(scores: Floats) -> Floats:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Floats = raised / raised.sum(axis=-1, keepdims=True)
    return shares
