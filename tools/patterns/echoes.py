"""Finds the remarks that tell of one habit. Pure: vectors in, groups out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from memory.clustering import Matrix, joined, netted, unit
from tools.patterns.settings import Thresholds
from tools.patterns.themes import Theme

# The numbers below were chosen with the thresholds, on `benchmarks/people/`.
# A person's own average is trusted once they have made about this many remarks. With only three,
# taking it out would leave nothing of what those three share.
PRIOR_REMARKS = 20
# How far a remark is drawn towards the themes that it resembles, and how sharply they compete.
PULL, SHARPNESS = 1.0, 20.0
# A group must be more like some theme than like passing news, unless its remarks are this alike.
PLAINLY_ALIKE = 0.4
# A group is named after a theme only if it is this like it.
NAMED_FROM = 0.45
# A group this like a rejected one is that one in other words.
TWINS_FROM = 0.5


@dataclass(frozen=True)
class Lens:
    """The themes and the passing remarks, as one embedder sees them."""

    themes: tuple[Theme, ...]
    # What all chat has in common.
    centre: Matrix
    # One row for each theme, and then one for each passing remark.
    landmarks: Matrix

    @classmethod
    def of(cls, themes: tuple[Theme, ...], vectors: Matrix) -> "Lens":
        """`vectors` are those of each theme's remarks in turn, and then of the passing ones."""
        vectors = unit(vectors)
        *typical, passing = np.split(vectors, np.cumsum([len(each.remarks) for each in themes]))
        centre = vectors.mean(axis=0)
        landmarks = np.vstack([*(each.mean(axis=0) for each in typical), passing])
        return cls(themes, centre, unit(landmarks - centre))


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
    vectors: Matrix,
    days: Sequence[int],
    seeds: Sequence[Seed],
    lens: Lens,
    thresholds: Thresholds,
    least_days: int,
) -> list[Echo]:
    """The groups that span enough days or hold an accepted seed, but none like a rejected one."""
    vectors, count = unit(vectors), len(lens.themes)
    likeness = unit(vectors - lens.centre) @ lens.landmarks.T
    weights = np.exp(SHARPNESS * likeness)
    weights /= weights.sum(axis=1, keepdims=True)
    own = (vectors.sum(axis=0) + PRIOR_REMARKS * lens.centre) / (len(vectors) + PRIOR_REMARKS)
    points = unit(unit(vectors - own) + PULL * weights[:, :count] @ lens.landmarks[:count])
    habit = likeness[:, :count].max(axis=1) - likeness[:, count:].max(axis=1)

    accepted = {item for seed in seeds if not seed.is_rejected for item in seed.members}
    rejected = {item for seed in seeds if seed.is_rejected for item in seed.members}
    similarity = points @ points.T
    loose = set(netted(similarity, days, thresholds.net)) - accepted - rejected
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
        is_habit = habit[group].mean() > 0 or alike >= PLAINLY_ALIKE
        is_twin = any(centre @ other >= TWINS_FROM for other in unwanted)
        if is_accepted or (is_habit and not is_twin):
            fits = lens.landmarks[:count] @ unit(vectors[group].mean(axis=0) - lens.centre)
            theme, is_named = lens.themes[int(fits.argmax())], bool(fits.max() >= NAMED_FROM)
            echoes.append(Echo(group, theme, is_named, _strength(spans, alike)))
    return echoes


def _strength(days: int, alike: float) -> float:
    """Every day after the first removes a third of the doubt, or less where they are less alike."""
    return round(0.95 * (1 - (2 / 3) ** (days - 1)) * min(1.0, 0.5 + max(0.0, alike)), 3)
