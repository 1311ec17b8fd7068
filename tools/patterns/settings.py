"""The `[patterns]` section of the config."""

from typing import Annotated

from pydantic import Field, StringConstraints

from tools.sections import Section, section

Similarity = Annotated[float, Field(ge=-1, le=1)]
Name = Annotated[str, StringConstraints(to_lower=True, pattern=r"^[\w -]{1,30}$")]
Remark = Annotated[str, StringConstraints(min_length=1, max_length=300)]


class Thresholds(Section):
    """Cosines for one embedder, after what all of a person's remarks share is taken out.

    The defaults are all-MiniLM-L6-v2's: the middle of the best plateau that
    `benchmarks/echoes.py --sweep` finds on `benchmarks/people/`.
    """

    net: Similarity = 0.2
    """For the embedder whose name holds NAME: the cosine to a remark of another day that makes a
    remark a candidate."""
    link: Similarity = 0.15
    """Candidates are joined while their groups are this alike on average."""
    relevance: Similarity = 0.35
    """A pattern bears on a task from this cosine."""


@section("patterns")
class PatternSettings(Section):
    enabled: bool = True
    """Look for patterns, and suggest them."""
    # Twice is a coincidence.
    days: int = Field(3, ge=2, le=100)
    """The separate days that a group of remarks must span."""
    most_suggestions: int = Field(5, ge=0, le=20)
    """The most patterns for one task."""
    # After a season with no new evidence, a third of the confidence is left.
    half_life_days: float = Field(60, gt=0)
    """Confidence halves in this time without new evidence."""
    # The chance that one look at a record of pure noise finds a pattern is at most this. It is
    # well under 5% because the record is looked at again every day: in
    # `benchmarks/record_patterns.py`, 0.02 gave a pattern to 11 of 290 random people.
    chance: float = Field(0.012, gt=0, le=0.2)
    """The most that one look at random logs may find anything."""
    categories: dict[Name, Annotated[list[Remark], Field(max_length=50)]] = Field(
        default_factory=dict, max_length=50
    )
    """Up to 50 remarks that typify a category, new or built in. An empty list turns it off."""
    # By a part of the embedder's name.
    thresholds: dict[str, Thresholds] = Field(default_factory=dict)

    def thresholds_for(self, embedder: str) -> Thresholds:
        names = [name for name in self.thresholds if name.casefold() in embedder.casefold()]
        return self.thresholds[max(names, key=len)] if names else Thresholds()

    @property
    def turned_off(self) -> set[str]:
        return {name for name, remarks in self.categories.items() if not remarks}
