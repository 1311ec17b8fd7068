"""What `bond_evolution` says of the stage."""

from collections.abc import Iterator

from tools.bond.stages import bond
from tools.context import Context
from tools.facts import facts_in


@facts_in("bond_evolution")
def stage(ctx: Context) -> Iterator[str]:
    yield f"Stage: {bond(ctx).stage}"
