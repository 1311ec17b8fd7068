"""Puts a habit in one of the fourteen categories: by its syntax, by meaning, or by a model."""

import json
import math
import tomllib
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel

from tools.code.habits import Habit, parts
from tools.workshop import Brief, Workshop

_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
CATEGORIES: dict[str, str] = {name: about for name, (about, _) in _TABLE.items()}
_CUES = {word: name for name, (_, words) in _TABLE.items() for word in words.split()}

# Votes. A handler is error handling whatever it mentions, while a call says little by itself.
_BY_ROLE = {
    "handler": ("error_handling", 8.0),
    "guard": ("error_handling", 5.0),
    "loop": ("error_handling", 1.5),
    "doc": ("documentation", 8.0),
    "type": ("architecture", 1.0),
    "module": ("architecture", 1.5),
    "function": ("api_design", 1.0),
}
IN_NAME, IN_EXAMPLE, IN_TESTS = 3.0, 0.3, 7.0
# Votes for "none of these", so that one weak cue is never certainty.
DOUBT = 1.0
# Under half of the votes, syntax hasn't settled it.
UNSETTLED = 0.5
# Cosines of code to a sentence differ by about this much between a good and a poor fit.
TEMPERATURE = 0.05
# Keeps a request to a model under 10 KB.
BATCH, CHARS_SENT = 15, 400

Embed = Callable[[list[str]], Awaitable[Sequence[Sequence[float]] | None]]


def has_cue(name: str) -> bool:
    return not _CUES.keys().isdisjoint(parts(name))


def by_syntax(role: str, name: str, snippet: str, share_in_tests: float) -> tuple[str, float]:
    """The category with the most votes, and its share of them."""
    category, weight = _BY_ROLE.get(role, ("code_quality", 0.5))
    votes = dict.fromkeys(CATEGORIES, 0.0) | {category: weight}
    votes["testing"] += IN_TESTS * share_in_tests**4
    for text, each in ((name, IN_NAME), (snippet, IN_EXAMPLE)):
        for cued, times in Counter(_CUES[w] for w in set(parts(text)) if w in _CUES).items():
            votes[cued] += each * min(times, 2)
    if name.endswith("fail_the_test"):
        votes["testing"] += IN_TESTS
    if "aria" in parts(name):
        votes["accessibility"] += IN_NAME
    best = max(votes, key=votes.__getitem__)
    return best, round(votes[best] / (sum(votes.values()) + DOUBT), 2)


async def by_meaning(habits: list[Habit], embed: Embed) -> list[Habit]:
    """An unsettled habit moves if an embedding is surer of another category."""
    unsure = [habit for habit in habits if habit.confidence < UNSETTLED]
    texts = [f"{' '.join(parts(habit.name))}\n{habit.snippet}" for habit in unsure]
    if not unsure or not (vectors := await embed([*CATEGORIES.values(), *texts])):
        return habits
    moved = {}
    for habit, vector in zip(unsure, vectors[len(CATEGORIES) :], strict=True):
        odds = {
            name: math.exp(_cosine(vector, other) / TEMPERATURE)
            for name, other in zip(CATEGORIES, vectors, strict=False)
        }
        best = max(odds, key=odds.__getitem__)
        if (share := round(odds[best] / sum(odds.values()), 2)) > UNSETTLED:
            moved[habit] = _second_opinion(habit, best, share)
    return [moved.get(habit, habit) for habit in habits]


def _cosine(a: Sequence[float], b: Sequence[float]) -> float:
    dot = sum(x * y for x, y in zip(a, b, strict=True))
    return dot / (math.hypot(*a) * math.hypot(*b) or 1)


def _second_opinion(habit: Habit, category: str, sureness: float) -> Habit:
    """Agreement adds to the confidence, and disagreement takes from it."""
    if category == habit.category:
        confidence = 1 - (1 - habit.confidence) * (1 - sureness)
    else:
        confidence = sureness * (1 - habit.confidence / 2)
    return replace(habit, category=category, confidence=round(confidence, 2))


class Sorting(BaseModel):
    categories: list[str]


# A model's own estimate isn't calibrated, so its answer counts as one fairly good witness.
MODEL_SURENESS = 0.8


async def by_model(habits: list[Habit], workshop: Workshop) -> list[Habit] | None:
    """This sends code. None if the model gave no usable answer."""
    instructions = (
        "Give the category of each code snippet, in order, one for each. "
        f"The categories are: {json.dumps(CATEGORIES)}"
    )
    material = json.dumps([[habit.name, habit.snippet[:CHARS_SENT]] for habit in habits])
    answer = await workshop.write(Brief("code", instructions, material, Sorting))
    if answer is None or len(answer.categories) != len(habits):
        return None
    return [
        _second_opinion(habit, category, MODEL_SURENESS) if category in CATEGORIES else habit
        for habit, category in zip(habits, answer.categories, strict=True)
    ]
