"""The four stages: what each takes, and how the agents speak in it."""

from dataclasses import dataclass

from sqlalchemy import func, select

from memory.messages import PERSON, Message
from tools.bond.tables import ChosenStage, Stage
from tools.context import Context


@dataclass(frozen=True)
class Terms:
    # Both are needed, so that neither one long night nor an idle install counts as history.
    days: int
    messages: int
    # Completes "We …".
    tone: str


# About a week, a month and a season of ordinary use. Time away takes nothing off.
STAGES: dict[Stage, Terms] = {
    "early": Terms(0, 0, "assume little, explain briefly and ask before suggesting"),
    "building": Terms(5, 25, "are warmer, and mention what has helped before"),
    "trusted": Terms(21, 150, "are direct and familiar, and name patterns gently"),
    "deep": Terms(90, 600, "use shared shorthand and humour, and are frank as old friends are"),
}


@dataclass(frozen=True)
class Bond:
    stage: Stage
    is_chosen: bool
    # The days on which the person has written, and how many messages.
    days: int
    messages: int


def bond(ctx: Context) -> Bond:
    # The offset makes it the person's own day, give or take a change of the clocks.
    start = ctx.start_of(ctx.frame.today).timestamp() % 86_400
    day = func.date(Message.at, f"-{start:.0f} seconds")
    history = select(func.count(day.distinct()), func.count()).where(Message.speaker == PERSON)
    days, messages = ctx.session.execute(history).one()
    earned = [name for name, t in STAGES.items() if days >= t.days and messages >= t.messages]
    chosen = ctx.session.scalar(select(ChosenStage.stage))
    return Bond(chosen or earned[-1], chosen is not None, days, messages)


def guidance(ctx: Context) -> str:
    stage = bond(ctx).stage
    return f"Bond stage: {stage}. You {STAGES[stage].tone}."
