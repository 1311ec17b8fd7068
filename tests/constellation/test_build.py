from itertools import combinations

from constellation.build import Build


def test_the_version_decides_and_then_the_stamp():
    oldest_first = [Build("0.9.0", 8), Build("0.9.0", 9), Build("0.10.0", 1), Build("1.0rc1", 0)]
    for older, newer in combinations(oldest_first, 2):
        assert newer.is_newer_than(older)
        assert not older.is_newer_than(newer)
        assert not newer.is_newer_than(newer)
