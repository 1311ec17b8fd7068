"""Look-ups that are made once, and hold until the next operation runs."""

from collections.abc import Callable, Hashable
from functools import update_wrapper
from typing import Concatenate, Generic, ParamSpec, TypeVar

from tools.context import Context

P = ParamSpec("P")
T = TypeVar("T")


class Cached(Generic[P, T]):
    def __init__(self, read: Callable[Concatenate[Context, P], T]) -> None:
        self._read = read
        update_wrapper(self, read)

    def __call__(self, ctx: Context, /, *args: P.args, **named: P.kwargs) -> T:
        answers: dict[Hashable, T] = ctx.cache.setdefault(self, {})
        if (key := (args, *named.items())) not in answers:
            answers[key] = self._read(ctx, *args, **named)
        return answers[key]

    def forget(self, ctx: Context) -> None:
        """For an operation that changes what was read, and goes on to read it again."""
        ctx.cache.pop(self, None)


def cached(read: Callable[Concatenate[Context, P], T]) -> Cached[P, T]:
    """For what many slot types ask of one message, or many rules of one tick."""
    return Cached(read)
