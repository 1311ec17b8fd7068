"""Tells the person, on the terminal and the desktop, what they must mend about another channel."""

from datetime import timedelta

from agents.personas import HOST
from memory import deliveries
from memory.outbox import Letter
from tools import targets
from tools.context import Context

# While it goes on, it is worth saying again: a dead channel is easily forgotten.
SAY_AGAIN_AFTER = timedelta(days=1)


def report(channel: str, trouble: str, ctx: Context) -> None:
    state = deliveries.state_of(ctx.session, channel)
    told = ctx.session.get(Letter, state.warning_id) if state.warning_id else None
    is_recent = told and (told.sent_at is None or ctx.now - told.sent_at < SAY_AGAIN_AFTER)
    if state.trouble == trouble and is_recent:
        return
    mended(channel, ctx)
    warning = Letter(
        kind="nudge",
        agent=HOST,
        text=trouble,
        glance=f"I can't reach you on {targets.called(channel)}; `pattern doctor` says why",
        target=targets.TERMINAL,
        due_at=ctx.now,
        send_at=ctx.now,
    )
    state.trouble, state.warning_id = trouble, ctx.save(warning).id


def mended(channel: str, ctx: Context, *, only: str | None = None) -> None:
    """A warning that nobody has read yet is dropped. `only` names the trouble that is over."""
    state = deliveries.state_of(ctx.session, channel)
    if only not in (None, state.trouble):
        return
    if state.warning_id and (unread := ctx.session.get(Letter, state.warning_id)):
        unread.drop()
    state.trouble = state.warning_id = None
