"""What the example remarks teach about an embedder: where themes lie, and what a telling is."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from memory.clustering import Matrix, unit
from tools.patterns.themes import Examples, Theme
from tools.words import words

SHIPPED = Path(__file__).with_suffix(".npz")
# A word's size beside a vector of length 1, and the ridge penalty. Results on `benchmarks/people/`
# are level from 0.15 and 3 to twice as much.
WORD_SIZE, PENALTY = 0.2, 4.0
# A word in fewer examples than this is left to the embedding.
RAREST = 3
# A remark this like a category from the config is a telling, though no example was about it.
TYPICAL_FROM = 0.3
# Two builds of one model give vectors at least this alike.
SAME_MODEL = 0.97


@dataclass(frozen=True)
class Lens:
    themes: tuple[Theme, ...]
    # What all chat has in common.
    centre: Matrix
    # One row for each theme. Those past `built_in` are from the config.
    landmarks: Matrix
    built_in: int
    # A linear model of whether a remark tells of a habit: by dimension, by word, and a constant.
    weights: Matrix
    word_weights: dict[str, float]
    bias: float
    # The first example's vector, by which the embedder is recognised.
    probe: Matrix

    @classmethod
    def fitted(cls, examples: Examples, vectors: Matrix) -> "Lens":
        """By ridge regression, with both sides weighing the same. `vectors` are of its texts."""
        centre, told = vectors.mean(axis=0), len(vectors) - len(examples.others)
        features = [_features(text) for text in examples.texts]
        counts = Counter(name for each in features for name in each)
        known = sorted(name for name, count in counts.items() if count >= RAREST)
        present = np.array([[name in each for name in known] for each in features])
        inputs = np.hstack([vectors, WORD_SIZE * present])
        is_told = np.arange(len(vectors)) < told
        share = np.where(is_told, 1, told / len(examples.others))
        average = share @ inputs / share.sum()
        weighed = (inputs - average).T * share
        spread = weighed @ (inputs - average) + PENALTY * np.eye(len(average))
        solved = np.linalg.solve(spread, weighed @ np.where(is_told, 1, -1))
        weights, by_word = np.split(solved, [len(centre)])
        return cls(
            examples.themes,
            centre,
            _landmarks(examples.themes, vectors[:told], centre),
            len(examples.themes),
            weights.astype(np.float32),
            dict(zip(known, (WORD_SIZE * by_word).round(4).tolist(), strict=True)),
            -float(average @ solved),
            vectors[0],
        )

    def adding(self, themes: tuple[Theme, ...], vectors: Matrix) -> "Lens":
        """`vectors` are those of each theme's remarks in turn."""
        landmarks = np.vstack([self.landmarks, _landmarks(themes, vectors, self.centre)])
        return replace(self, themes=self.themes + themes, landmarks=landmarks)

    def suits(self, probe: Matrix) -> bool:
        return probe.shape == self.probe.shape and float(probe @ self.probe) >= SAME_MODEL

    def likeness(self, vectors: Matrix) -> Matrix:
        """The cosine of each to each theme."""
        return unit(vectors - self.centre) @ self.landmarks.T

    def telling(self, texts: Sequence[str], vectors: Matrix) -> Matrix:
        """Near 1 for a telling of a habit, and near -1 for news, a request or an exception."""
        by_words = [sum(self.word_weights.get(f, 0) for f in _features(text)) for text in texts]
        is_typical = (self.likeness(vectors)[:, self.built_in :] >= TYPICAL_FROM).any(axis=1)
        scores = vectors @ self.weights + np.array(by_words) + self.bias
        return np.where(is_typical, 1, scores).astype(np.float32)

    def ship(self, examples: Examples) -> None:
        rows = np.vstack([self.centre, self.weights, self.probe, self.landmarks])
        rest = json.dumps([examples.digest, self.word_weights, self.bias]).encode()
        np.savez_compressed(SHIPPED, rows=rows.astype(np.float16), rest=np.bytes_(rest))


@cache
def shipped(examples: Examples) -> Lens | None:
    """The default embedder's, which spares embedding every example. None if they have changed."""
    with np.load(SHIPPED) as file:
        rows = file["rows"].astype(np.float32)
        digest, word_weights, bias = json.loads(file["rest"].item())
    if digest != examples.digest:
        return None
    (centre, weights, probe), themes = rows[:3], examples.themes
    return Lens(themes, centre, rows[3:], len(themes), weights, word_weights, bias, probe)


def _landmarks(themes: Sequence[Theme], vectors: Matrix, centre: Matrix) -> Matrix:
    groups = np.split(vectors, np.cumsum([len(theme.remarks) for theme in themes])[:-1])
    return unit(np.array([group.mean(axis=0) for group in groups]) - centre)


def _features(text: str) -> list[str]:
    """Its words, their endings, which give the tense, and its rough length."""
    said = words(text)
    endings = (f"-{word[-2:]}" for word in said if len(word) > 4)
    return sorted({*said, *endings, f"#{min(len(said) // 3, 5)}"})
