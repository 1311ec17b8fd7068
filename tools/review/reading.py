"""Slot types for asking about days gone by."""

from tools.context import Context
from tools.review.operations import days_named
from tools.slots import slot_type


@slot_type
def days_gone(ctx: Context, text: str) -> float:
    return float(days_named(ctx, text) is not None)


@slot_type
def week_gone(ctx: Context, text: str) -> float:
    """Of one day, "what did I do" is a search of what was said."""
    return days_gone(ctx, text) if "week" in text.lower().replace("weekend", "") else 0.0
