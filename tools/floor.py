"""Where the conversation stands: what "it", "the second one", "1" and "yes" would mean now."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from pydantic import TypeAdapter, ValidationError
from sqlalchemy.orm import Session

from memory import person
from tools.calls import Choice, Question, Ref

# For this long, words that name nothing ("remind me at 3") are about the last thing shown.
FRESH_FOR = timedelta(minutes=15)
# Reminders that arrive this close together are on the screen together, so "done" could be either.
SHOWN_TOGETHER = timedelta(minutes=1)


@dataclass
class Floor:
    # What was last mentioned.
    focus: list[Ref] = field(default_factory=list)
    focused_at: datetime | None = None
    # The focus came from a reminder, and the person hasn't spoken since.
    unprompted: bool = False
    # The focus came from a change that the person made, which a bare "4pm" may correct.
    changed: bool = False
    # The operations of the turn before, which a bare "why?" or "20 min" may follow up.
    last_ops: list[str] = field(default_factory=list)
    # The last turn whose message no phrase matched, so that the next may correct its reading.
    guessed_in: int | None = None
    # The last numbered list. It outlives the focus, so "done 1" can be followed by "done 3".
    listed: list[Ref] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    # The agent whose model ended the last reply with a question of its own.
    asked_by: str | None = None
    # A message set aside while Pattern asks whether the person is safe.
    held: str | None = None
    # The names of the things that Pattern says only once.
    told: list[str] = field(default_factory=list)

    def first_time(self, name: str) -> bool:
        """True once for each name."""
        if name in self.told:
            return False
        self.told.append(name)
        return True

    def turn_to(self, refs: list[Ref], now: datetime) -> None:
        self.focus, self.focused_at = refs, now
        self.unprompted = self.changed = False

    def interrupt(self, refs: list[Ref], choices: list[Choice], now: datetime) -> None:
        """Take note of a message that the person didn't prompt."""
        together = self.unprompted and self._focused_within(SHOWN_TOGETHER, now)
        self.turn_to(list(dict.fromkeys([*self.focus, *refs])) if together else refs, now)
        self.choices, self.unprompted = choices, True
        if len(refs) > 1 and not choices:
            self.listed = refs

    def fresh(self, kind: str, now: datetime) -> Ref | None:
        """The one thing of this kind that was shown a moment ago, if there is exactly one."""
        refs = [ref for ref in self.focus if ref.kind == kind]
        return refs[0] if len(refs) == 1 and self._focused_within(FRESH_FOR, now) else None

    def _focused_within(self, span: timedelta, now: datetime) -> bool:
        return self.focused_at is not None and now - self.focused_at <= span


_FLOOR = TypeAdapter(Floor)
_CHOICES = TypeAdapter(list[Choice])


def load(session: Session) -> Floor:
    # Held, so that saving needn't fetch the row again.
    row = session.info[person.Floor] = person.floor(session)
    try:
        return _FLOOR.validate_python(row.state)
    except ValidationError:
        # As after an edit to an export. It holds only the thread of the talk, so it starts anew.
        return Floor()


def save(session: Session, floor: Floor) -> None:
    person.floor(session).state = _FLOOR.dump_python(floor, mode="json")


def choices_to_json(choices: list[Choice]) -> list[dict[str, object]]:
    return list(_CHOICES.dump_python(choices, mode="json"))


def choices_from_json(stored: list[dict[str, object]]) -> list[Choice]:
    return _CHOICES.validate_python(stored)
