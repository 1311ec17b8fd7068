"""Finds the remarks that tell of one habit. Pure: vectors in, groups out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from memory.clustering import Matrix, joined, netted, unit
from tools.patterns.lens import Lens
from tools.patterns.settings import Thresholds
from tools.patterns.themes import Theme

# The numbers below were chosen with the thresholds, on `benchmarks/people/`.
# A person's own average is trusted once they have made about this many remarks. With only three,
# taking it out would leave nothing of what those three share.
PRIOR_REMARKS = 20
# How far a remark is drawn towards the themes that it resembles, and how sharply they compete.
PULL, SHARPNESS = 1.0, 16.0
# A remark that is less like every theme than this stays near where it is.
PULLED_FROM = 0.3
# How much of a telling a remark must be, and a group on average. The first keeps 97% of tellings
# and about a third of the chatter that `telling.py` lets by.
REMARK_TELLS_FROM, GROUP_TELLS_FROM = -0.1, 0.2
# A group is named after a theme only if it is this like it.
NAMED_FROM = 0.45
# A group this like a rejected one is that one in other words.
TWINS_FROM = 0.5


@dataclass(frozen=True)
class Seed:
    """Remarks that the person has already passed judgement on, as one pattern."""

    members: list[int]
    is_rejected: bool


@dataclass(frozen=True)
class Echo:
    members: list[int]
    theme: Theme
    # The theme fits well enough to be named.
    is_named: bool
    strength: float


def find(
    texts: Sequence[str],
    vectors: Matrix,
    days: Sequence[int],
    seeds: Sequence[Seed],
    lens: Lens,
    thresholds: Thresholds,
    least_days: int,
) -> list[Echo]:
    """The groups that span enough days or hold an accepted seed, but none like a rejected one."""
    vectors = unit(vectors)
    weights = np.exp(SHARPNESS * (lens.likeness(vectors) - PULLED_FROM))
    weights /= weights.sum(axis=1, keepdims=True) + 1
    own = (vectors.sum(axis=0) + PRIOR_REMARKS * lens.centre) / (len(vectors) + PRIOR_REMARKS)
    points = unit(unit(vectors - own) + np.float32(PULL) * weights @ lens.landmarks)
    telling = lens.telling(texts, vectors)

    accepted = {item for seed in seeds if not seed.is_rejected for item in seed.members}
    rejected = {item for seed in seeds if seed.is_rejected for item in seed.members}
    similarity = points @ points.T
    caught = netted(similarity, days, thresholds.net)
    loose = {item for item in caught if telling[item] > REMARK_TELLS_FROM} - accepted - rejected
    # No average can make up for this, so the accepted and the rejected are never joined.
    for one, other in ((accepted, rejected), (rejected, accepted)):
        similarity[np.ix_(list(one), list(other))] = -(len(vectors) ** 2)
    start = [*(seed.members for seed in seeds), *([item] for item in sorted(loose))]
    unwanted = [unit(points[seed.members].mean(axis=0)) for seed in seeds if seed.is_rejected]

    echoes = []
    for group in joined(similarity, start, thresholds.link):
        spans = len({days[item] for item in group})
        is_accepted = not accepted.isdisjoint(group)
        if not rejected.isdisjoint(group) or (spans < least_days and not is_accepted):
            continue
        pairs = max(1, len(group) * (len(group) - 1))
        alike = float(similarity[np.ix_(group, group)].sum() - len(group)) / pairs
        centre = unit(points[group].mean(axis=0))
        is_habit = telling[group].mean() > GROUP_TELLS_FROM
        is_twin = any(centre @ other >= TWINS_FROM for other in unwanted)
        if is_accepted or (is_habit and not is_twin):
            fits = lens.likeness(vectors[group].mean(axis=0))
            theme, is_named = lens.themes[int(fits.argmax())], bool(fits.max() >= NAMED_FROM)
            echoes.append(Echo(group, theme, is_named, _strength(spans, alike)))
    return echoes


def _strength(days: int, alike: float) -> float:
    """Every day after the first removes a third of the doubt, or less where they are less alike."""
    return round(0.95 * (1 - (2 / 3) ** (days - 1)) * min(1.0, 0.5 + max(0.0, alike)), 3)
