"""What a feature gives the attention policy: kinds of nudge, rules that propose them, and flow."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from tools.calls import Choice, Ref
from tools.context import Context
from tools.pictures import Picture

# The priority of a run of focus that has gone on for hours.
URGENT = 2
# For a topic that any operation counts as acting on.
ANYTHING = ("*",)


@dataclass(frozen=True)
class Topic:
    """A kind of nudge. It is what gets measured, rested, and stopped by "stop that"."""

    # Stored, so it never changes.
    name: str
    # Completes "nudges about …", and is how the person can name it: "water".
    label: str
    # The agent that looks after it.
    agent: str
    # If one of these operations runs soon after, the nudge was acted on.
    acted_on_by: tuple[str, ...]
    # Lower comes first when several merge, and the first one's agent speaks.
    priority: int = 5
    # Off until the person turns it on. It is then asked for, and so outside the budget.
    opt_in: bool = False
    # Its words stay off the desktop, where others may look.
    is_sensitive: bool = False
    # It may be sent to someone who has gone silent, once a week at most.
    for_silence: bool = False
    # A reply said that it would be raised, so neither a silence nor going unanswered stops it.
    promised: bool = False
    # It is never merged with another.
    goes_alone: bool = False
    # Most are about their moment. One that no chat has shown by then is dropped, not sent late.
    keeps_for: timedelta = timedelta(hours=1)
    # When it comes, as a sentence for whoever turns it on.
    arrives: str = ""

    @property
    def must_go(self) -> bool:
        """Once the policy has let it through, no model may hold it back."""
        return self.promised or self.priority <= URGENT


@dataclass(frozen=True)
class Nudge:
    topic: Topic
    # Names the occasion, such as "2027-03-02". A topic is raised once for each.
    occasion: str
    # Each is one whole sentence or two, with no question. The policy rotates through them.
    wordings: tuple[str, ...]
    # Used only when the nudge is sent alone, so that no answer to a merged one is a guess.
    question: str = ""
    choices: list[Choice] = field(default_factory=list)
    # What "it" means afterwards.
    about: Ref | None = None
    pictures: list[Picture] = field(default_factory=list)


# Says what is true now. It changes nothing: a nudge that is held back is simply proposed again
# next time, for as long as it stays true.
Rule = Callable[[Context], list[Nudge]]
# Housekeeping that may write, and says nothing.
Chore = Callable[[Context], None]
# Until when the person is not to be interrupted, if they are in the middle of something.
Flow = Callable[[Context], datetime | None]

TOPICS: dict[str, Topic] = {}
RULES: list[Rule] = []
CHORES: list[Chore] = []
FLOWS: list[Flow] = []
# Each names the next time at which a rule of its own comes true, if hours later would not do.
LOOKS: list[Callable[[Context], datetime | None]] = []


def topic(new: Topic) -> Topic:
    TOPICS[new.name] = new
    return new


def rule(propose: Rule) -> Rule:
    """Sleeptime runs it every 25 minutes, and when a flow ends."""
    RULES.append(propose)
    return propose


def chore(work: Chore) -> Chore:
    CHORES.append(work)
    return work


def flow(protected_until: Flow) -> Flow:
    FLOWS.append(protected_until)
    return protected_until
