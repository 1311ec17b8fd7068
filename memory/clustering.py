"""Groups vectors in two stages: a wide net, and then greedy joining by mutual similarity."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]


def unit(vectors: Matrix) -> Matrix:
    """Each row at length 1, so that a product is a cosine. A row of zeros stays so."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-9), dtype=np.float32)


def netted(similarity: Matrix, days: Sequence[int], threshold: float) -> list[int]:
    """The items that are at least this like an item of another day."""
    day = np.asarray(days)
    near = (similarity >= threshold) & (day[:, None] != day[None, :])
    return [int(item) for item in np.flatnonzero(near.any(axis=1))]


def joined(
    similarity: Matrix, groups: Sequence[Sequence[int]], threshold: float
) -> list[list[int]]:
    """Join the two groups whose items are most alike on average, until none reach the threshold.

    It follows chains of nearest neighbours, which gives the same groups in quadratic time.
    """
    members = [list(group) for group in groups]
    if not members:
        return []
    sizes = np.array([len(group) for group in members], dtype=np.float32)
    order, starts = np.concatenate(members), (np.cumsum(sizes) - sizes).astype(int)
    totals = np.add.reduceat(np.add.reduceat(similarity[order], starts)[:, order], starts, axis=1)
    link = totals / np.outer(sizes, sizes)
    # Exactly symmetric, or rounding could send a chain round in a circle.
    link = np.maximum(link, link.T)
    np.fill_diagonal(link, -np.inf)
    waiting, chain, finished = set(range(len(members))), list[int](), []
    while waiting:
        chain = chain or [min(waiting)]
        here = chain[-1]
        nearest = int(link[here].argmax())
        if link[here, nearest] < threshold:
            # An average never exceeds its parts, so no later joining can bring it within reach.
            finished.append(sorted(members[chain.pop()]))
        elif len(chain) > 1 and link[here, chain[-2]] == link[here, nearest]:
            other = chain[-2]
            del chain[-2:]
            both = sizes[here] + sizes[other]
            mixed = (sizes[here] * link[here] + sizes[other] * link[other]) / both
            link[other], link[:, other], sizes[other] = mixed, mixed, both
            members[other] += members[here]
        else:
            chain.append(nearest)
            continue
        link[here] = link[:, here] = -np.inf
        waiting.remove(here)
    return sorted(finished)
