"""Supervisor: the lead hands parts of the question to the others, and then answers."""

from pydantic import BaseModel

from agents.groups import views
from agents.groups.sitting import LONGEST_QUESTION, Sitting, Words
from tools.groups.council import Answer
from tools.reply import brief, series

# An answer has at most three lines.
MOST_HEARD = 3


class Errand(BaseModel):
    agent: str
    question: str


class Errands(BaseModel):
    errands: list[Errand]


def answer(sitting: Sitting) -> Answer | None:
    lead = sitting.group.lead
    asked = f"Question: {brief(sitting.question, LONGEST_QUESTION)}"
    heard: list[views.View] = []
    for agent, part in _delegate(sitting, asked).items():
        if len(heard) < MOST_HEARD and (view := sitting.hear(agent, part)):
            heard.append(view)
    own = views.of(sitting.ctx, lead, sitting.question)
    found = [*filter(None, [own]), *heard]
    reports = "".join(f"\n{view.agent.title()}: {view.text}" for view in found)
    task = "You lead. Answer the person in up to three sentences, from the reports."
    words = sitting.ask_model(lead, task, asked + reports, Words)
    written = words and sitting.vetted(words.text)
    # By rules, the lead's own view only fills a line that the others leave.
    text = written or "\n".join(view.text for view in found[-MOST_HEARD:])
    if text:
        sitting.note(lead, " ".join(text.splitlines()), by_model=bool(written))
    sitting.close(lead)
    return Answer(lead, text, next((v.task for v in found if v.task), None)) if text else None


def _delegate(sitting: Sitting, asked: str) -> dict[str, str]:
    """Who is to be asked what."""
    lead, *others = sitting.group.members
    if not others:
        return {}
    task = f"You lead. Give up to {MOST_HEARD} of {series(others)} one short question each."
    given = sitting.ask_model(lead, task, asked, Errands)
    parts = {
        errand.agent.lower(): f"{part} ({brief(sitting.question)})"
        for errand in (given.errands[:MOST_HEARD] if given else [])
        if errand.agent.lower() in others and (part := sitting.vetted(errand.question))
    }
    keen = [agent for agent in others if views.keenness(sitting.ctx, agent, sitting.question)]
    chosen = parts or dict.fromkeys(keen or others, sitting.question)
    sitting.note(lead, f"Over to {series([n.title() for n in chosen])}.", by_model=bool(parts))
    return chosen
