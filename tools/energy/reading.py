"""Slot types and the reader for reports of energy and mood."""

import re

from tools.calls import Call
from tools.context import Context
from tools.energy import feelings, level
from tools.operation import Refusal
from tools.slots import Heard, Unmatched, fallback, longest_fit, open_slot_type, reader, slot_type
from tools.words import words

_OWN = frozenset(["i", "im", "ive", "my", "brain"])
# Before a feeling with no subject, these make it someone else's or another day's.
_ELSEWHERE = frozenset(
    words("he she they hes shes theyre is are was were looks looked seems seemed gets yesterday")
)
# Before any feeling, these make it imagined or quoted.
_UNREAL = frozenset(words("if whenever unless imagine pretend said says texted"))
# Longer than this, a remark has more in it than a feeling, and is kept to be found again.
MAX_REMARK_WORDS = 8
_SOMEONE = re.compile(
    r"(?:(?:my|our|the) (?P<who>\w+)(?:['’]s| is| are| seems| looks| feels)"
    r"|(?:he|she|they)(?:['’]?s|['’]?re| is| are| seems?| looks?| feels?)) (?P<how>.+)",
    re.IGNORECASE,
)
_PEOPLE = frozenset(
    words(
        "gf bf girlfriend boyfriend partner wife husband mum mom dad son daughter kid kids baby "
        "toddler sister brother friend mate boss flatmate roommate housemate parents team"
    )
)
_FIGURE = r"(?:\d\d?|zero|one|two|three|four|five|six|seven|eight|nine|ten)"
_RATED = re.compile(
    rf"\b(?:(?P<of>{_FIGURE}(?:/| out of )(?:5|10|ten))\b|(?P<share>\d{{1,3}}) ?(?:%|percent)"
    rf"|(?:a|an|solid) (?P<plain>{_FIGURE})(?=$|[,.!]| today| energy))",
    re.IGNORECASE,
)
_DENIED = re.compile(r"(?:i['’]?m |i am )?not (?:even |that )?(.+?)(?: at all| any ?more)?", re.I)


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


@reader
def rated_or_felt(ctx: Context, heard: Heard) -> list[Call]:
    """A rating or a known feeling among loose words says more than "low" or "good" does."""
    if rating := _RATED.search(heard.whole):
        figure = rating["of"] or rating["plain"] or rating["share"] + "%"
        if feelings.gauge(figure):
            return [heard.call.having(energy=figure)]
    felt = longest_fit(ctx, "feeling", heard.whole)
    if not felt or not {"not", "isnt", "dont", "never"}.isdisjoint(words(heard.whole)):
        return [heard.call]
    return [Call(heard.call.op, {"feeling": felt})]


def _report(ctx: Context, heard: Heard, doubts: frozenset[str]) -> list[Call]:
    if doubts.intersection(words(re.split(r"[.!?\n]", heard.before)[-1])):
        raise Refusal("That may not be about you right now, so I haven't logged it as your energy.")
    # "Shattered, no energy at all" says one thing twice.
    return (
        [] if "energy.log" in ctx.reply.tried else [heard.call.having(in_passing=not heard.alone)]
    )


@fallback
def not_a_report(_ctx: Context, said: Unmatched) -> Call | None:
    """Words of a feeling that are someone else's, denied, or about being fed up."""
    if said.is_question or len(words(said.text)) > MAX_REMARK_WORDS:
        return None
    other, denied = _SOMEONE.fullmatch(said.core), _DENIED.fullmatch(said.core)
    if other:
        is_a_person = other["who"] is None or other["who"].lower() in _PEOPLE
        kind = "other" if is_a_person and feelings.read(f"im {other['how']}") else None
    elif denied:
        found = feelings.read(denied[1])
        kind = "denied" if found and found.level and found.level <= level.LOW else None
    else:
        is_own = re.match(r"(?:(?:i['’]?m|i am|so|really|just|sick and) )*", said.core, re.I)
        kind = "fed_up" if is_own and feelings.FED_UP.match(said.core, is_own.end()) else None
    return Call("energy.remark", {"kind": kind}) if kind else None
