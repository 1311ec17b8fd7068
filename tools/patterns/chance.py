"""Tests whether one group of cases differs from the rest by more than chance. Pure."""

from collections.abc import Sequence
from itertools import pairwise
from math import comb, sqrt
from statistics import NormalDist, fmean

# Below this many standard errors nothing is ever found, so the exact sum isn't worth making.
WORTH_COUNTING = 2.0

_NORMAL = NormalDist()


def by_chance(values: Sequence[int], inside: Sequence[bool]) -> float:
    """How often cases picked at random would total as much as those `inside`.

    The cases are in order of time. Runs, such as a bad fortnight, make them worth fewer than
    they number, and the result is raised to allow for that.
    """
    total, picked = len(values), sum(inside)
    average = fmean(values)
    spread = fmean((value - average) ** 2 for value in values)
    if not spread or picked in (0, total):
        return 1.0
    ours = [value for value, is_in in zip(values, inside, strict=True) if is_in]
    errors = (sum(ours) - picked * average) / sqrt(spread * picked * (total - picked) / (total - 1))
    if errors < WORTH_COUNTING:
        return _NORMAL.cdf(-errors)
    means = {True: fmean(ours), False: (sum(values) - sum(ours)) / (total - picked)}
    rest = [value - means[is_in] for value, is_in in zip(values, inside, strict=True)]
    # Bartlett's correction, for two series that each follow their last value.
    both = min(0.9, max(0.0, _runs(rest)) * max(0.0, _runs(inside)))
    exact = min(0.5, max(1e-15, _share_reaching(values, picked, sum(ours))))
    return _NORMAL.cdf(_NORMAL.inv_cdf(exact) * sqrt((1 - both) / (1 + both)))


def _share_reaching(values: Sequence[int], picked: int, reached: int) -> float:
    """The exact permutation test. `ways[k]` packs, by sum, the ways of picking k values."""
    least, width = min(values), len(values) + 1
    ways = [1] + [0] * picked
    for seen, value in enumerate(values, 1):
        for size in range(min(seen, picked), 0, -1):
            ways[size] += ways[size - 1] << (value - least) * width
    tail = ways[picked] >> (reached - least * picked) * width
    # The sum of a number's digits, in a base too large for any carry.
    return tail % ((1 << width) - 1) / comb(len(values), picked)


def _runs(series: Sequence[float]) -> float:
    """The correlation of each value with the next."""
    average = fmean(series)
    off = [value - average for value in series]
    return sum(a * b for a, b in pairwise(off)) / (sum(a * a for a in off) or 1)
