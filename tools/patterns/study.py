"""A question put to the record: does one group of cases stand out from the others? Pure."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from math import log10
from statistics import fmean

from tools.patterns.chance import by_chance

# On either side. Fewer can't beat chance however they fall.
LEAST_CASES = 4
# A pattern that has been found stays while chance would give it less often than this, so that
# it doesn't come and go from one day to the next.
STILL_HOLDS = 0.01


@dataclass(frozen=True)
class Case:
    at: datetime
    group: str
    # A small whole number, on the study's own scale.
    value: int
    # How it reads as evidence, and the thing that it is from.
    text: str
    place: str = ""


@dataclass(frozen=True)
class Contrast:
    group: str
    # 1 if the group's values are higher than the others, and -1 if they are lower.
    sign: int
    cases: list[Case]
    inside: float
    outside: float
    chance: float

    @property
    def strength(self) -> float:
        """0.6 at one chance in a thousand, and 0.1 more for each further tenfold."""
        return round(min(0.95, 0.3 - log10(max(self.chance, 1e-15)) / 10), 3)


@dataclass(frozen=True)
class Study:
    # Stored, so it never changes.
    name: str
    category: str
    # In order of time. Those whose group is "" are only there to be compared with.
    cases: Sequence[Case]
    # A smaller gap between the averages may be real, but isn't worth anyone's attention.
    least_gap: float
    word: Callable[[Contrast], str]
    signs: tuple[int, ...] = (1,)
    # Which way the person would like the values to go.
    better: int = 1
    tags: tuple[str, ...] = ()

    def key(self, group: str, sign: int) -> str:
        return f"{self.name}/{group}/{'more' if sign > 0 else 'less'}"

    def claims(self, cases: Sequence[Case]) -> list[tuple[str, int]]:
        """What there are enough cases to test."""
        groups = [case.group for case in cases]
        return [
            (group, sign)
            for group in sorted(set(groups) - {""})
            if LEAST_CASES <= groups.count(group) <= len(groups) - LEAST_CASES
            for sign in self.signs
        ]


def standing_out(
    studies: Sequence[Study], chance: float, known: Collection[str] = ()
) -> list[tuple[Study, Contrast]]:
    """`known` are the keys of those found before.

    Each study gets an equal share of `chance`, and divides it among its claims. So a single
    question, such as meals after a short night, doesn't pay for the fourteen about weekdays.
    """
    asked = [(study, claims) for study in studies if (claims := study.claims(study.cases))]
    found = []
    for study, claims in asked:
        each = chance / len(asked) / len(claims)
        cases = list(study.cases)
        # A group that stands out is then set aside, or low afternoons would also be found as
        # high mornings.
        while contrast := _clearest(study, cases, each, known):
            found.append((study, contrast))
            cases = [case for case in cases if case.group != contrast.group]
    return found


def _clearest(
    study: Study, cases: list[Case], chance: float, known: Collection[str]
) -> Contrast | None:
    passed = []
    for group, sign in study.claims(cases):
        ours = [case for case in cases if case.group == group]
        inside = fmean(case.value for case in ours)
        outside = fmean(case.value for case in cases if case.group != group)
        if sign * (inside - outside) < study.least_gap:
            continue
        luck = by_chance([sign * case.value for case in cases], [c.group == group for c in cases])
        is_known = study.key(group, sign) in known
        if luck <= (max(chance, STILL_HOLDS) if is_known else chance):
            passed.append((not is_known, Contrast(group, sign, ours, inside, outside, luck)))
    return min(passed, key=lambda each: (each[0], each[1].chance))[1] if passed else None
