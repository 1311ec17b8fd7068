"""Slot types and the reader for reports of energy and mood."""

import re

from tools.calls import Call
from tools.context import Context
from tools.energy import feelings
from tools.operation import Refusal
from tools.slots import Heard, open_slot_type, reader, slot_type
from tools.words import words

_OWN = frozenset(["i", "im", "ive", "my", "brain"])
# Before a feeling with no subject, these make it someone else's or another day's.
_ELSEWHERE = frozenset(
    words("he she they hes shes theyre is are was were looks looked seems seemed gets yesterday")
)
# Before any feeling, these make it imagined or quoted.
_UNREAL = frozenset(words("if whenever unless imagine pretend said says texted"))


@slot_type
def feeling(_ctx: Context, text: str) -> float:
    return float(feelings.read(text) is not None)


@slot_type
def feeling_after_im(ctx: Context, text: str) -> float:
    return feeling(ctx, f"im {text}")


@slot_type
def feeling_after_feel(ctx: Context, text: str) -> float:
    return feeling(ctx, f"feeling {text}")


@slot_type
def mood_word(_ctx: Context, text: str) -> float:
    return float(feelings.mood(text) is not None)


@slot_type
def energy_gauge(_ctx: Context, text: str) -> float:
    return float(feelings.gauge(text) is not None)


@slot_type
def energy_rating(_ctx: Context, text: str) -> float:
    found = feelings.gauge(text)
    return float(bool(found and found.rating))


@open_slot_type
def cause_of_feeling(_ctx: Context, text: str) -> float:
    """The rest of one clause, so that it never swallows a request that follows."""
    said = words(text)
    return float(not re.search(r"[,;.!?\n]", text) and {"and", "so", "but"}.isdisjoint(said))


@reader
def bare_feeling(ctx: Context, heard: Heard) -> list[Call]:
    """With no "I'm", it may go on from the words before: "my son is cranky and tired"."""
    is_own = not _OWN.isdisjoint(words(heard.call.args["feeling"]))
    return _report(ctx, heard, _UNREAL if is_own else _UNREAL | _ELSEWHERE)


@reader
def own_feeling(ctx: Context, heard: Heard) -> list[Call]:
    return _report(ctx, heard, _UNREAL)


def _report(ctx: Context, heard: Heard, doubts: frozenset[str]) -> list[Call]:
    if doubts.intersection(words(re.split(r"[.!?\n]", heard.before)[-1])):
        raise Refusal("That may not be about you right now, so I haven't logged it as your energy.")
    # "Shattered, no energy at all" says one thing twice.
    return (
        [] if "energy.log" in ctx.reply.tried else [heard.call.having(in_passing=not heard.alone)]
    )
