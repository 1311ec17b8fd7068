"""Turns the examples into the shipped classifiers. `scripts/train_intents.py` runs it."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from zlib import crc32

from agents.classifier.linear import Linear
from agents.classifier.training import Sample, digest_of, embed, train
from agents.offline import features
from agents.offline.meanings import Meaning, meanings
from agents.offline.utterance import Utterance
from tools.words import words

# What people put around a request. Each example is also learned with some of it.
_BEFORE = (
    "ok|ok so|ugh|hey|um|oh|right|so|wait|omg|lol|hmm|yo|ah shit|hey pattern|sorry|alright|btw|"
    "okay um|god|oh yeah|so like|honestly|anyway|ffs"
).split("|")
_AFTER = "lol|pls|please|thanks|ugh|tbh|haha|lmao|ok|ty|rn|i guess|btw|😭|!!|...|smh|mate".split(
    "|"
)
_BRACES = re.compile(r"(.*)\{(.*)\}(.*)")


@dataclass(frozen=True)
class Lesson:
    meaning: Meaning
    before: str
    slot: str = ""
    after: str = ""

    @property
    def text(self) -> str:
        return self.before + self.slot + self.after


def written() -> list[Lesson]:
    lessons = []
    for meaning in meanings().values():
        for line in meaning.examples.strip().splitlines():
            marked = _BRACES.fullmatch(line)
            lessons.append(Lesson(meaning, *(marked.groups() if marked else [line])))
    return lessons


def digest() -> str:
    """Changes with the examples, and with the features that are drawn from them.

    Their words are taken as written. Respelling leans on the words of every phrase, and a new
    phrase is no reason to train again.
    """
    seen = ((x, features.of_message(words(x.text), asks="?" in x.text)) for x in written())
    return digest_of(f"{x.meaning.key} {x.slot} {found}" for x, found in seen)


def build(lessons: Sequence[Lesson]) -> dict[str, Linear]:
    """By the name of its file."""
    lessons = [*lessons, *_varied(lessons)]
    seen = [(lesson.meaning.key, _features(lesson)) for lesson in lessons]
    vectors = embed([lesson.text for lesson in lessons])
    embedded = [Sample(*each, vector) for each, vector in zip(seen, vectors, strict=True)]
    tagged = [each for lesson in lessons for each in _tagged(lesson)]
    # These did best of twenty settings, on messages that were not trained on.
    fit = partial(train, digest=digest(), epochs=10, rate=1.0, damping=0.01, averaged=True)
    return {
        "meaning": fit(embedded, vector_share=0.5),
        "words": fit([Sample(*each) for each in seen], rarest=3),
        "slots": fit(tagged, epochs=4, decay=1e-4, rarest=6),
    }


def _features(lesson: Lesson) -> list[str]:
    return features.of_message(Utterance(lesson.text).words, asks="?" in lesson.text)


def _tagged(lesson: Lesson) -> Iterator[Sample]:
    said = Utterance(lesson.text).words if lesson.meaning.slot else []
    start = len(words(lesson.before))
    inside = range(start, start + len(words(lesson.slot)))
    for at in range(len(said)):
        yield Sample(
            "in" if at in inside else "out", features.of_word(said, at, lesson.meaning.key)
        )


def _varied(lessons: Sequence[Lesson]) -> Iterator[Lesson]:
    """Each again with noise around it, and with other words in its slot, so the wording decides."""
    pools = defaultdict(list)
    for lesson in lessons:
        if lesson.slot:
            pools[_pool(lesson)].append(lesson.slot)
    for lesson in lessons:
        # Seeded by the example alone, so that adding one leaves the others' variants as they are.
        chance = random.Random(lesson.text)
        others = sorted(pools[_pool(lesson)], key=lambda s: crc32(f"{s}{lesson.text}".encode()))
        for slot in others[:2] if lesson.slot else [""]:
            before = f"{chance.choice(_BEFORE)} " * (chance.random() < 0.6) + lesson.before
            after = lesson.after + f" {chance.choice(_AFTER)}" * (chance.random() < 0.4)
            yield Lesson(lesson.meaning, before.replace("'", ""), slot, after.replace("'", ""))


def _pool(lesson: Lesson) -> tuple[str, str]:
    first = next(iter(words(lesson.slot)), "none")
    return lesson.meaning.fillers or lesson.meaning.key, features.shape(first)
