"""What the core blocks say about energy."""

from collections.abc import Iterator

from tools.context import Context
from tools.energy import level
from tools.facts import facts_in


@facts_in("current_state")
def energy(ctx: Context) -> Iterator[str]:
    if now := level.current(ctx):
        yield f"Energy: {level.NAMES[now]}"
