"""The places that a letter can be addressed to: one channel, or a server channel as "#name"."""

from tools.channels.settings import Discord, target_name
from tools.context import Context
from tools.operation import Refusal
from tools.reply import quote, series

TERMINAL, DISCORD = "terminal", "discord"


def known(ctx: Context) -> list[str]:
    discord = ctx.settings(Discord)
    return [TERMINAL, *([DISCORD, *(f"#{n}" for n in discord.targets)] if discord.user else [])]


def named(ctx: Context, words: str) -> str | None:
    """The `Letter.target` that these words mean. None is the person, wherever they are."""
    name, places = target_name(words), known(ctx)
    if name in ("", "me"):
        return None
    spellings = [f"#{name}"] if words.lstrip().startswith("#") else [name, f"#{name}"]
    if found := next((each for each in spellings if each in places), None):
        return found
    raise Refusal(
        f"I have no channel named {quote(words)}, so nothing was sent. I have {series(places)}."
    )


def is_shared(target: str | None) -> bool:
    """Other people read it there, so it is no part of the person's conversation."""
    return target is not None and target.startswith("#")


def carrier(target: str) -> str:
    """The channel that takes a letter there."""
    return DISCORD if is_shared(target) else target


def called(channel: str) -> str:
    """Completes "I sent it to …"."""
    return channel if is_shared(channel) else "Discord" if channel == DISCORD else f"the {channel}"
