"""The slot types that tell a question about code from one about life."""

from tools.code import relevance
from tools.context import Context
from tools.slots import slot_type


@slot_type
def code_topic(ctx: Context, text: str) -> float:
    return float(bool(text) and relevance.is_named(ctx, text))


@slot_type
def usual_topic(ctx: Context, text: str) -> float:
    """A question about their own habit needs less, and may be told that there is none."""
    return float(relevance.sounds_like_code(text)) or code_topic(ctx, text)
