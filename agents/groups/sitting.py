"""One meeting of a group: gives each member the floor, by model or by rules, and keeps the minutes.

Members have no tools. A model is asked between transactions, and nothing is stored until the last
one, so a sitting that is cut off at any point has changed nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from pydantic import BaseModel

from agents.groups import views
from agents.groups.views import View
from agents.model.claims import without_claims
from agents.safety import assess
from tools import vetting
from tools.context import Context
from tools.groups import minutes
from tools.groups.council import Answer, Group, Remark
from tools.reply import brief
from tools.when import clock, day_name
from tools.workshop import Brief, M

# Three lines on a phone.
LONGEST_REMARK = 320
# What a model is shown of a question.
LONGEST_QUESTION = 1000


class Words(BaseModel):
    text: str


def objection(text: str, sources: Sequence[str] = ()) -> str | None:
    """Why a model's words can't go to the person. They may repeat their `sources`."""
    text = vetting.apart_from(text, sources)
    if assess(text):
        return "talk of harm is answered only in fixed words"
    is_a_claim = without_claims(text) != text.strip()
    return vetting.objection(text) or ("it claims what nothing has done" if is_a_claim else None)


@dataclass
class Sitting:
    ctx: Context
    group: Group
    question: str
    may_ask_model: bool
    remarks: list[Remark] = field(default_factory=list)
    # The person's own words, such as titles, which a model may repeat whatever they say.
    sources: list[str] = field(default_factory=list)
    _requests: int = 0

    def ask_model(self, agent: str, task: str, material: str, answer: type[M]) -> M | None:
        """After one failure the model isn't asked again, so a dead provider costs one wait."""
        ctx, frame = self.ctx, self.ctx.frame
        if not (self.may_ask_model and ctx.preferences.has_model):
            return None
        self._requests += 1
        request = Brief(
            purpose=f"group {self.group.name}",
            instructions=f"You are {agent.title()}, in a group of agents that gives the person "
            f"one answer. {task} Be brief and kind. You can't set or change anything here, so "
            "never say that you have. Say nothing about medication.",
            material=f"Now: {day_name(frame.today, frame)}, {clock(ctx.now, frame)}\n{material}",
            answer=answer,
            agent=agent,
        )
        key = f"\0{self.group.name} {self.question} {self._requests} {agent} {answer.__name__}"
        found = ctx.slowly(key, lambda workshop: workshop.write(request))
        self.may_ask_model = found is not None
        return found

    def vetted(self, text: str) -> str | None:
        line = vetting.usable(text, LONGEST_REMARK, self.sources)
        return line if line and not objection(line, self.sources) else None

    def hear(self, agent: str, question: str = "", before: View | None = None) -> View | None:
        """A member's view of the question, or of the part that was handed to them."""
        question = question or self.question
        view = views.of(self.ctx, agent, question, before)
        material = [f"Question: {brief(question, LONGEST_QUESTION)}"]
        task = "Answer from your own field, in one or two sentences."
        if before:
            material.append(f"From {before.agent.title()}, the stage before you: {before.text}")
            task = "Rewrite what the stage before you gave, with your own field added."
        if view:
            material.append(f"What your records show: {view.text}")
            self.sources += [view.task.title] if view.task else []
        words = self.ask_model(agent, task, "\n".join(material), Words)
        if text := words and self.vetted(words.text):
            view = replace(view or View(agent, ""), text=text, by_model=True)
        self.note(agent, view.text if view else "Nothing to add.", by_model=bool(text))
        return view

    def note(self, agent: str, text: str, vote: str | None = None, *, by_model: bool) -> None:
        self.remarks.append(Remark(agent, text, vote, by_model))

    def close(self, speaker: str, outcome: str = "") -> None:
        minutes.take(self.ctx, self.group.name, speaker, self.remarks, outcome)

    def first_to_answer(self, order: Sequence[str], why: str) -> Answer | None:
        """Give the floor to each in turn, until one has something to say."""
        for agent in order:
            if view := self.hear(agent):
                self.close(agent, why.format(agent=agent.title()))
                return Answer(agent, view.text, view.task)
        self.close(order[0])
        return None
