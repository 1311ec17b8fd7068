"""One line of the comparison."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Target:
    words: str
    ratio: float
    more_is_better: bool = False

    def is_met_by(self, ratio: float) -> bool:
        return ratio > self.ratio if self.more_is_better else ratio <= self.ratio


def heading(title: str, peer: str) -> None:
    print(f"\n{title:58}{'Pattern':>9}{peer:>9}{'ratio':>7}")


def row(measure: str, ours: float, theirs: float, target: Target | None, digits: int = 0) -> None:
    ratio = ours / theirs
    verdict = target and f"{'met' if target.is_met_by(ratio) else 'MISS'} ({target.words})"
    figures = f"{ours:9.{digits}f}{theirs:9.{digits}f}{ratio:7.2f}"
    print(f"  {measure:56}{figures}  {verdict or ''}".rstrip(), flush=True)
