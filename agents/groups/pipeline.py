"""Pipeline: each member works on what the one before gave, and the last one answers."""

from dataclasses import replace

from agents.groups.sitting import Sitting
from agents.groups.views import View
from tools.groups.council import Answer


def answer(sitting: Sitting) -> Answer | None:
    output: View | None = None
    for agent in sitting.group.members:
        if view := sitting.hear(agent, before=output):
            output = _built_on(output, view)
    sitting.close(sitting.group.lead)
    return Answer(sitting.group.lead, output.text, output.task) if output else None


def _built_on(before: View | None, view: View) -> View:
    """A model rewrites what it was given. A rule adds its line to it."""
    if before is None:
        return view
    text = view.text if view.by_model else f"{before.text}\n{view.text}"
    return replace(view, text=text, task=view.task or before.task)
