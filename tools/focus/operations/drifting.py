"""Ways back in, for someone who says that they can't focus."""

from dataclasses import dataclass

from tools.calls import Call, Choice
from tools.context import Context
from tools.focus import state
from tools.focus.results import Focus
from tools.operation import operation

_SHORT_RUN = "10 minutes"
_LIGHTER = Choice("Something easy", Call("task.next", {"energy": 2}))


@dataclass(frozen=True)
class Adrift:
    running: Focus | None


@operation("focus.adrift", intent="")
def adrift(ctx: Context) -> Adrift:
    """Offer what may help. It changes nothing, since the words don't say which they want."""
    if now := state.current(ctx):
        ctx.say("That happens, and pushing harder rarely helps. Your focus is still running.")
        ctx.offer(
            Choice("Take a 5 minute break", Call("focus.pause", {"duration": "5 minutes"})),
            _LIGHTER,
            Choice("Stop here", Call("focus.stop")),
        )
        return Adrift(Focus.of(ctx, now))
    ctx.say("That happens. A short run with an end in sight can be easier to get into.")
    ctx.offer(
        Choice(f"Try {_SHORT_RUN}", Call("focus.start", {"duration": _SHORT_RUN}), affirms=True),
        Choice("Keep me company", Call("focus.start", {"company": True})),
        _LIGHTER,
    )
    return Adrift(None)
