"""The values that a conversation is made of: things, calls, quick answers and questions."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any


@dataclass(frozen=True)
class Ref:
    """One stored thing, written as "task:12"."""

    kind: str
    id: int

    def __str__(self) -> str:
        return f"{self.kind}:{self.id}"

    @classmethod
    def parse(cls, text: str) -> "Ref":
        kind, _, number = text.partition(":")
        return cls(kind, int(number))


@dataclass(frozen=True)
class Call:
    """An operation to run, with its arguments as plain JSON."""

    op: str
    args: dict[str, Any] = field(default_factory=dict)

    def having(self, **args: Any) -> "Call":
        return Call(self.op, self.args | args)


@dataclass(frozen=True)
class Choice:
    """A quick answer. One without a call leaves things as they are."""

    label: str
    call: Call | None = None
    # A plain "yes" picks it too.
    affirms: bool = False
    # It is one reading of a message that was in doubt, so picking it teaches that wording.
    teaches: bool = False
    # It states a fact that Pattern asked about, so an "ok", which may mean "seen it", is no "yes".
    attests: bool = False


@dataclass(frozen=True)
class Question:
    """A call that is waiting for one more argument."""

    call: Call
    slot: str
    # The slot type that an answer must fit, or None where any words will do.
    expects: str | None
    prompt: str
    # Said once if the person moves on, so that they never think it was set.
    unanswered: str
    asked_at: datetime
    # The person has said something else since.
    passed_over: bool = False
