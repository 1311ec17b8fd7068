"""Dynamic: the member that the message suits best answers it."""

from agents.groups import views
from agents.groups.sitting import Sitting
from tools.groups.council import Answer


def answer(sitting: Sitting) -> Answer | None:
    order = sorted(sitting.group.members, key=lambda a: -views.keenness(a, sitting.question))
    return sitting.first_to_answer(order, "The question suited {agent} best.")
