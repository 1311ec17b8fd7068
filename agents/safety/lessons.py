"""Turns `examples/` into the two shipped classifiers. `scripts/train_crisis.py` runs it."""

import random
from collections.abc import Sequence
from pathlib import Path

from agents.classifier.training import Sample, digest_of, embed, train
from agents.safety.likeness import BY_MEANING, BY_WORDS, CRISIS, features

OTHER = "other"
# The features' own examples are many and easy, and must not outweigh the look-alikes.
REQUEST_WEIGHT = 0.5
# Ten times the usual, since a word that one example happens to hold must not decide.
DECAY = 3e-4
EPOCHS = 25


def examples(name: str) -> list[str]:
    lines = (Path(__file__).parent / "examples" / f"{name}.txt").read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def digest() -> str:
    """Without the requests, so that a new feature needn't rebuild these."""
    return digest_of(str(features(text)) for text in examples("crisis") + examples("ordinary"))


def build(requests: Sequence[str]) -> None:
    crises, ordinary = examples("crisis"), examples("ordinary")
    chance = random.Random(0)
    lessons = [(OTHER, text, REQUEST_WEIGHT) for text in requests]
    for label, texts in ((CRISIS, crises), (OTHER, ordinary)):
        for text in texts:
            # People run things together, and what stands beside a crisis doesn't lessen it.
            both = chance.sample([text, chance.choice(chance.choice([requests, ordinary]))], 2)
            lessons += [(label, text, 1.0), (label, " ".join(both), REQUEST_WEIGHT)]
    seen = [(label, features(text), weight) for label, text, weight in lessons]
    for path, vectors in (
        (BY_MEANING, embed([text for _, text, _ in lessons])),
        (BY_WORDS, [None] * len(lessons)),
    ):
        samples = [Sample(a, b, v, w) for (a, b, w), v in zip(seen, vectors, strict=True)]
        train(samples, digest(), epochs=EPOCHS, decay=DECAY).save(path)
