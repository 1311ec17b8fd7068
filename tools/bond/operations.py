"""Seeing and setting the stage."""

from sqlalchemy import delete

from tools.bond.stages import STAGES, Bond, bond
from tools.bond.tables import ChosenStage
from tools.context import Context
from tools.operation import Refusal, operation
from tools.reply import count, series
from tools.words import words

_BY_ITSELF = frozenset({"auto", "automatic", "automatically", "default"})


@operation("bond.show")
def show(ctx: Context) -> Bond:
    """How well Pattern and the person know each other."""
    now = bond(ctx)
    history = f"{count(now.messages, 'message')} on {count(now.days, 'day')}"
    why = "as you chose" if now.is_chosen else f"after {history}"
    ctx.say(f"Our bond is at the {now.stage} stage, {why}. We {STAGES[now.stage].tone}.")
    others = series([name for name in STAGES if name != now.stage])
    back = "“Let the bond grow” undoes your choice."
    ctx.say(back if now.is_chosen else f"The others are {others}: “set our bond to …” picks one.")
    return now


@operation("bond.set", writes=True)
def choose(ctx: Context, stage: str = "auto") -> Bond:
    """Hold the bond at one stage, or with "auto" let it follow the history again."""
    said = words(stage)
    named = [name for name in STAGES if name in said]
    if len(named) != 1 and _BY_ITSELF.isdisjoint(said):
        raise Refusal(f"The stages are {series(list(STAGES))}, so nothing has changed.")
    ctx.session.execute(delete(ChosenStage))
    if named:
        ctx.save(ChosenStage(stage=named[0]))
    now = bond(ctx)
    if named:
        ctx.say(f"Our bond is set to {now.stage}: we {STAGES[now.stage].tone}.")
    else:
        ctx.say(f"Our bond grows with our history again. It's at the {now.stage} stage.")
    if not ctx.preferences.has_model:
        ctx.footnote("It shapes our tone once a language model is set.")
    ctx.did("the change to our bond")
    return now
