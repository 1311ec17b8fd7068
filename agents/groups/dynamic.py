"""Dynamic: the member that the message suits best answers it."""

from agents.groups import views
from agents.groups.sitting import Sitting
from tools.groups.council import Answer


def answer(sitting: Sitting) -> Answer | None:
    ctx, question = sitting.ctx, sitting.question
    order = sorted(sitting.group.members, key=lambda agent: -views.keenness(ctx, agent, question))
    return sitting.first_to_answer(order, "The question suited {agent} best.")
