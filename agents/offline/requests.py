"""Finds the requests in a message, among whatever else it says."""

from bisect import bisect_right
from contextlib import suppress
from dataclasses import dataclass

from agents.offline.matching import Fit, Matcher, Tier, TooTangled
from agents.offline.phrasebook import phrasebook
from agents.offline.utterance import Utterance
from tools.context import Context
from tools.words import HEDGES

# A short request, such as "add eggs, milk and bread to my list", spans no more clauses.
_SHORT_CLAUSES = 4
# A page of prose has about a hundred clauses. Past this many, the words are kept but not
# searched for requests, and the reply says that nothing was set.
MAX_CLAUSES = 400

# After these, "remind me" is told of, not asked for: "you never remind me".
_NOT_ASKING = frozenset(
    "to will would could should might dont didnt doesnt wont cant not never always that "
    "which who they he she it you u did gonna often really".split()
)


@dataclass(frozen=True)
class Found:
    fit: Fit
    # The words before it that matched nothing.
    before: str
    # What follows takes it back: "called the bank but no answer".
    doubted: bool
    after: str


@dataclass(frozen=True)
class Reading:
    requests: list[Found]
    # The clauses that matched nothing.
    leftovers: list[str]

    @property
    def calls(self) -> list[Found]:
        """The requests that are more than small talk."""
        return [found for found in self.requests if found.fit.phrase.call]


def read(ctx: Context, said: Utterance) -> Reading:
    with suppress(TooTangled):
        if len(said.pauses) <= MAX_CLAUSES:
            return _Reader(ctx, said).read()
    return Reading([], [said.text])


class _Reader:
    def __init__(self, ctx: Context, said: Utterance) -> None:
        self._ctx, self._said, self._matcher = ctx, said, Matcher(ctx, said)
        self._phrases = phrasebook().within_reach_of(said.words)
        self._length = len(said.words)
        self._breaks = self._find_breaks()
        colons = (at for at in range(1, self._length) if said.colon_before(at))
        self._stops = sorted({*said.pauses, *colons, *self._breaks["clause"]})

    def read(self) -> Reading:
        requests: list[Found] = []
        leftovers: list[str] = []
        at = unmatched = 0
        while at < self._length:
            before = self._ctx.lead_up = self._said.core(unmatched, at) if unmatched < at else ""
            fit, end = self._longest(at)
            if fit is None:
                leftovers.append(self._said.core(at, end))
            else:
                doubted = fit.phrase.is_claim and self._is_doubted(end)
                after = self._said.typed(end, self._next(self._breaks["clause"], end))
                requests.append(Found(fit, before, doubted, after))
                unmatched = end if fit.phrase.call or unmatched == at else unmatched
            at = end
        return Reading(requests, leftovers)

    def _longest(self, start: int) -> tuple[Fit | None, int]:
        """The best request that begins here and its end, or else the end of this clause."""
        near = self._next(self._breaks["clause"], start)
        shorter = [stop for stop in self._stops_after(start) if stop < near]
        attempts = [(self._phrases, end) for end in (near, *reversed(shorter))]
        for reach in ("lines", "requests"):
            if (far := self._next(self._breaks[reach], start)) > near:
                attempts.insert(0, ([p for p in self._phrases if p.runs_over == reach], far))
        best: tuple[Fit | None, int] = None, self._stops_after(start)[0]
        for phrases, end in attempts:
            fit = self._matcher.best(phrases, start, end)
            if fit and (best[0] is None or fit.tier > best[0].tier):
                best = fit, end
            if fit and fit.tier >= Tier.IMPLIED:
                break
        return best

    def _find_breaks(self) -> dict[str, list[int]]:
        """Where a request must end, by how far its phrase runs."""
        said = self._said
        anywhere = [p for p in self._phrases if p.breaks_in == "anywhere"]
        at_clause = [p for p in self._phrases if p.breaks_in == "clause"]
        openings = {word for p in anywhere for word in p.template.openings}
        firm: list[int] = []
        soft, lines = [], []
        pauses = set(said.pauses)
        for at in range(1, self._length):
            ends = said.pauses[bisect_right(said.pauses, at) :][:_SHORT_CLAUSES]
            if at in pauses:
                if self._matcher.best(anywhere, at, ends[0]):
                    firm.append(at)
                elif any(self._matcher.best(at_clause, at, end) for end in ends):
                    soft.append(at)
                elif "\n" in said.gap(at):
                    lines.append(at)
            elif (
                said.words[at] in openings
                and self._interrupts(at, firm, ends[0])
                and self._matcher.best(anywhere, at, ends[0])
            ):
                firm.append(at)
        firm.append(self._length)
        return {
            "requests": firm,
            "lines": sorted(firm + soft),
            "clause": sorted(firm + soft + lines),
        }

    def _interrupts(self, at: int, firm: list[int], end: int) -> bool:
        """Whether a request may begin here, in the middle of a clause."""
        said = self._said
        if at in said.starts(firm[-1] if firm else 0, end):
            return False
        polite = said.words[max(at - 2, 0)] in ("can", "could", "would", "will")
        # "What time will you remind me?"
        polite = polite and said.words[max(at - 3, 0)] not in ("when", "time", "day")
        if said.words[at - 1] in _NOT_ASKING and not (
            polite and said.words[at - 1] in ("you", "u")
        ):
            return False
        # "These songs remind me of school."
        return said.words[at + 2 : at + 3] != ["of"]

    def _is_doubted(self, end: int) -> bool:
        after = self._said.words[end : self._next(self._breaks["clause"], end)]
        return not HEDGES.isdisjoint(after[:4])

    def _stops_after(self, at: int) -> list[int]:
        index = bisect_right(self._stops, at)
        return self._stops[index : index + _SHORT_CLAUSES]

    def _next(self, breaks: list[int], at: int) -> int:
        return breaks[min(bisect_right(breaks, at), len(breaks) - 1)]
