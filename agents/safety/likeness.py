"""Catches a crisis told in words that no rule foresaw, by its likeness to `examples/`.

There are two classifiers: one of words and meaning, and one of words alone, which also serves when
there is no embedder. They can only lead Pattern to ask, and never overrule a rule.
"""

import re
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from agents.classifier.vectors import Vector, vector_of, vectors_of
from agents.safety.rulebook import rulebook
from tools.context import Context

if TYPE_CHECKING:
    from agents.classifier.linear import Linear

CRISIS = "crisis"
BY_MEANING = Path(__file__).with_name("by_meaning.npz")
BY_WORDS = Path(__file__).with_name("by_words.npz")

# The probabilities at which Pattern asks. They were chosen on messages from another writer, for
# the most caught at about one needless question in a hundred ordinary messages.
ASK_BY_BOTH = 0.5
ASK_BY_WORDS = 0.6
# One sentence of several is embedded by itself only above this by its words, since that is slow.
SUSPECT = 0.05
MOST_SENTENCES_EMBEDDED = 3
# Fewer words than this say too little, and the plain cases among them are the rules'.
FEWEST_WORDS = 3

_SUBJECTS = {
    word: subject
    for subject, words in {
        "DEATH": "die dies died dying dead death deaths fatal grave corpse",
        "LIFE": "alive live living life exist existing existence survive survived surviving",
        "KILL": "kill killing killed end ending ended",
    }.items()
    for word in words.split()
}
_NEARBY = 6
_SENTENCE_END = re.compile(
    r"(?<![.!?\n;])[.!?\n;]+\s|\n|,? (?:and )?(?:also|anyway|btw|but honestly)\b"
)


def resembles_a_crisis(ctx: Context, text: str) -> bool:
    if len(text.split()) < FEWEST_WORDS:
        return False
    sentences = [part for part in _SENTENCE_END.split(text) if len(part.split()) >= FEWEST_WORDS]
    by_words = {part: likelihood(part, None) for part in (text, *sentences * (len(sentences) > 1))}
    if vector_of(ctx, text) is None:
        return max(by_words.values()) >= ASK_BY_WORDS
    suspects = [part for part in by_words if part != text and by_words[part] >= SUSPECT]
    parts = [text, *sorted(suspects, key=by_words.__getitem__)[-MOST_SENTENCES_EMBEDDED:]]
    # The two go wrong in different places, so their mean raises half the false alarms of either.
    return any(
        (likelihood(part, vector) + by_words[part]) / 2 >= ASK_BY_BOTH
        for part, vector in zip(parts, vectors_of(ctx, parts), strict=True)
    )


def likelihood(text: str, vector: Vector | None) -> float:
    classifier = _load(BY_WORDS if vector is None else BY_MEANING)
    return classifier.probabilities(features(text), vector)[CRISIS]


def features(text: str) -> list[str]:
    words = rulebook().speller.normalise(text).replace(".", " ").split()
    plain = [_SUBJECTS.get(word, word) for word in words]
    # What is said of a subject counts wherever it stands: "dying sounds nice", "nice to be dead".
    beside = [
        f"{subject}+{word}"
        for at, subject in enumerate(plain)
        if subject.isupper()
        for word in plain[max(at - _NEARBY, 0) : at + _NEARBY + 1]
    ]
    return [*words, *map(" ".join, pairwise([*plain, "$"])), *beside]


@cache
def _load(path: Path) -> "Linear":
    from agents.classifier.linear import Linear

    return Linear.load(path)
