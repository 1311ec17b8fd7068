"""Undo for what lives outside the journalled tables: the feature says how to take it back."""

from collections.abc import Callable
from typing import Any, TypeVar

from memory.journal import Reversal
from tools.context import Context

F = TypeVar("F", bound=Callable[..., None])

REVERSERS: dict[str, Callable[..., None]] = {}


def reverser(function: F) -> F:
    """Register a function of a `Context` and JSON arguments, by its name, which is stored.

    It raises `ChangedSince` if the thing is no longer as the turn left it.
    """
    REVERSERS[function.__name__] = function
    return function


def on_undo(ctx: Context, function: Callable[..., None], **args: Any) -> None:
    assert ctx.turn is not None and function.__name__ in REVERSERS
    ctx.save(Reversal(turn_id=ctx.turn.id, name=function.__name__, args=args))
