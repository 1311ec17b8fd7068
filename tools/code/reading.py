"""The slot type that tells a question about code from one about life."""

from tools.code import keeping
from tools.context import Context
from tools.slots import slot_type


@slot_type
def code_topic(ctx: Context, text: str) -> float:
    return float(bool(text and keeping.matching(ctx, text)))
