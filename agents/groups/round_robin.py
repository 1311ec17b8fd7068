"""Round-robin: each question goes to the member after the one who answered the last."""

from agents.groups.sitting import Sitting
from tools.groups import minutes
from tools.groups.council import Answer


def answer(sitting: Sitting) -> Answer | None:
    members, last = sitting.group.members, minutes.latest(sitting.ctx).get(sitting.group.name)
    turn = members.index(last.speaker) + 1 if last and last.speaker in members else 0
    return sitting.first_to_answer(starting_at(members, turn), "It was {agent}'s turn.")


def starting_at(members: tuple[str, ...], turn: int) -> tuple[str, ...]:
    at = turn % len(members)
    return members[at:] + members[:at]
