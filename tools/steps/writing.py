"""Has a model write the steps of a task that no playbook knows."""

from pydantic import BaseModel

from tools import vetting
from tools.context import Context
from tools.reply import brief
from tools.steps.library import Atom
from tools.steps.outlines import LONGEST_STEP, Outline
from tools.workshop import Brief

# Fewer is no breakdown, and more is a project plan.
FEWEST, MOST = 2, 12

_INSTRUCTIONS = (
    "Break this task down for someone with ADHD who can't get started. Give 4 to 8 steps, in "
    "order. Each is one physical action in one short sentence that begins with a verb, and the "
    "first takes under two minutes. For each, also give a smaller way in. Assume nothing that "
    'the task does not say. No links, and never the word "just".'
)


class Written(BaseModel):
    step: str
    smaller: str | None = None


class Breakdown(BaseModel):
    steps: list[Written]


def by_model(ctx: Context, title: str) -> Outline | None:
    """None with no model, and if any step is unusable, since the rest would have a hole."""
    if not ctx.preferences.has_model or ctx.visible is not None or ctx.council.is_private(title):
        return None
    request = Brief("breakdown", _INSTRUCTIONS, brief(title, 500), Breakdown, agent="entropy")
    found = ctx.slowly(f"steps for {title}", lambda workshop: workshop.write(request))
    if found is None or not FEWEST <= len(found.steps) <= MOST:
        return None

    def usable(text: str | None) -> str | None:
        return vetting.impersonal(text or "", LONGEST_STEP, [title])

    atoms = [Atom(usable(each.step) or "", usable(each.smaller)) for each in found.steps]
    return Outline("model", tuple(atoms)) if all(atom.text for atom in atoms) else None
