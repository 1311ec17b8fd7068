"""Answers "help" with examples that fit the moment."""

from agents.offline.meanings import hints
from tools.context import Context
from tools.slots import SLOT_TYPES

# More than this is a manual, which "help" with nothing going on already is.
MOST_HINTS = 2


def help_with(ctx: Context, said: list[str]) -> bool:
    """For the topic that they name, or else for what is going on. False if neither is known."""
    fitting = [hint for hint in hints() if not set(hint.about.split()).isdisjoint(said)]
    if not fitting and (waiting := [q for q in ctx.floor.questions if not q.passed_over]):
        ctx.say("Answer in a word or two, or say “never mind” to drop it.")
        ctx.reply.questions += waiting
        ctx.floor.questions = [q for q in ctx.floor.questions if q.passed_over]
        return True
    if "everything" in said or "all" in said:
        return False
    fitting = fitting or [hint for hint in hints() if hint.when and SLOT_TYPES[hint.when](ctx, "")]
    for hint in fitting[:MOST_HINTS]:
        ctx.say(hint.say)
    if fitting:
        ctx.footnote("“Help with everything” shows the rest.")
    return bool(fitting)
