"""Convenes a group by its pattern. It is what operations know as `ctx.council`."""

from collections.abc import Callable

from agents.groups import (
    addressing,
    dynamic,
    pipeline,
    planning,
    round_robin,
    sitting,
    sleeptime,
    supervisor,
    views,
    voting,
)
from agents.groups.sitting import Sitting
from agents.personas import cast
from agents.safety import assess
from memory.messages import PERSON
from tools.context import Context
from tools.groups.council import Answer, Group, Remark
from tools.groups.settings import Pattern
from tools.planning.draft import Draft
from tools.reminders.medication import is_about_medication
from tools.reply import quote
from tools.steps.choosing import Moment
from tools.tasks.tables import Task

_PATTERNS: dict[Pattern, Callable[[Sitting], Answer | None]] = {
    "supervisor": supervisor.answer,
    "round-robin": round_robin.answer,
    "pipeline": pipeline.answer,
    "dynamic": dynamic.answer,
    "voting": voting.answer,
    # Asked outright, it has no nudge to look over, so its lead takes the question.
    "sleeptime": supervisor.answer,
}
_NO_DOSES = (
    "We don't weigh in on medication: a pharmacist or your prescriber is the one to ask. "
    "“Did I take my meds?” shows what's logged."
)


class AgentCouncil:
    def agents(self, ctx: Context) -> list[str]:
        return list(cast(ctx.preferences))

    def answer(self, ctx: Context, group: Group, question: str) -> Answer | None:
        if refusal := _not_for_advice(ctx, question):
            return Answer(group.lead, refusal)
        may_ask_model = _may_ask_model(ctx) and not self.is_private(question)
        return _PATTERNS[group.pattern](Sitting(ctx, group, question, may_ask_model))

    def view(self, ctx: Context, agent: str, question: str) -> str | None:
        if refusal := _not_for_advice(ctx, question):
            return refusal
        view = views.of(ctx, agent, question)
        return view.text if view else None

    def plan(self, ctx: Context, group: Group, draft: Draft) -> Draft:
        question = f"plan {draft.window.day} until {draft.window.end}"
        may_ask_model = _may_ask_model(ctx) and not (draft.wish and self.is_private(draft.wish))
        return planning.plan(Sitting(ctx, group, question, may_ask_model), draft)

    def choose(self, ctx: Context, group: Group, moment: Moment, tasks: list[Task]) -> Task:
        """By rules alone, since "what now?" is a plain command. With no quorum, the first."""
        result, _ = voting.hold(Sitting(ctx, group, "", may_ask_model=False), moment, tasks)
        return tasks[result.winner or 0]

    def check_in(self, ctx: Context, group: Group, turn: int) -> str | None:
        return sleeptime.check_in(ctx, group, turn)

    def review(
        self, ctx: Context, group: Group, nudge: Remark, *, may_hold: bool, may_ask_model: bool
    ) -> str | None:
        meeting = Sitting(ctx, group, nudge.text, may_ask_model)
        return sleeptime.review(meeting, nudge, may_hold=may_hold)

    def objection(self, text: str) -> str | None:
        return sitting.objection(text)

    def is_private(self, text: str) -> bool:
        return is_about_medication(text) or assess(text) is not None


def _not_for_advice(ctx: Context, question: str) -> str | None:
    """Advice in answer to "remind me at 3" could pass for a reminder."""
    if addressing.would_write(addressing.requested(ctx, question)):
        return f"Nothing is set for {quote(question)}. Say it to me directly, and I'll see to it."
    return _NO_DOSES if is_about_medication(question) else None


def _may_ask_model(ctx: Context) -> bool:
    """An agent that calls for a plan is a model already, and another program brings its own."""
    return ctx.preferences.has_model and ctx.actor == PERSON
