"""The quick joining gives what the plain greedy one does."""

from itertools import combinations

import numpy as np

from memory.clustering import joined, netted, unit


def greedy(similarity, groups, threshold):
    groups = [list(group) for group in groups]
    while len(groups) > 1:
        link, a, b = max(
            (similarity[np.ix_(a, b)].mean(), a, b) for a, b in combinations(groups, 2)
        )
        if link < threshold:
            break
        groups = [group for group in groups if group not in (a, b)] + [a + b]
    return sorted(map(sorted, groups))


def test_joining_matches_plain_average_link():
    for seed in range(15):
        points = unit(np.random.default_rng(seed).normal(size=(18, 5)).astype(np.float32))
        start = [[0, 7, 3], *([item] for item in range(18) if item not in (0, 3, 7, 11))]
        assert joined(points @ points.T, start, 0.3) == greedy(points @ points.T, start, 0.3)


def test_identical_items_end_as_one_group_and_none_as_none():
    same = np.ones((40, 40), dtype=np.float32)
    assert joined(same, [[item] for item in range(40)], 0.5) == [list(range(40))]
    assert joined(same, [], 0.5) == []


def test_the_net_needs_a_neighbour_on_another_day():
    similarity = np.kron(np.eye(2), np.ones((2, 2))).astype(np.float32)
    assert netted(similarity, [1, 1, 1, 2], 0.5) == [2, 3]
