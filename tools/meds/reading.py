"""Slot types and readers for what is said about medication."""

import re

from tools.calls import Call, Choice
from tools.care.past import read_past
from tools.care.reading import own_deed
from tools.context import Context
from tools.meds import quantities, refills, turns
from tools.meds.mention import Mention, mention
from tools.refs import DOABLE
from tools.reminders import schedule
from tools.reminders.medication import is_about_medication, is_dose
from tools.slots import Heard, reader, slot_type, suggester
from tools.when import ImpossibleTime, read
from tools.words import EMPTY_WORDS, HEDGES, VERBS, words

_TOOK = re.compile(r"\b(?:took|taken)\b", re.IGNORECASE)
_TIME_OF_DAY = re.compile(r"noon|midday|\d{1,2}(?:[:.]\d\d)? ?(?:[ap]m)?", re.IGNORECASE)
_COLLECTING = frozenset({"pick", "collect", "get", "grab", "fetch"})
_ORDERING = frozenset({"order", "reorder", "request", "renew", "refill"})


@slot_type
def own_dose(ctx: Context, text: str) -> float:
    return float(mention(ctx, text) is not None)


@slot_type
def medicine_name(ctx: Context, text: str) -> float:
    """One medicine by name. Where the phrase itself says that it is one, any odd word will do."""
    if known := mention(ctx, text):
        return float(len(known.names) == 1)
    said = [word for word in words(text) if word != "my"]
    return 0.8 * (
        len(said) == 1
        and len(said[0]) > 5
        and not said[0].endswith("s")
        and said[0] not in EMPTY_WORDS | VERBS
    )


@slot_type
def stock_count(_ctx: Context, text: str) -> float:
    return float(quantities.read_stock(text) is not None)


@slot_type
def count_of_days(_ctx: Context, text: str) -> float:
    return float(quantities.read_days(text) is not None)


def _dose_in_view(ctx: Context) -> str | None:
    """The one dose that "it" can mean: just offered, or rung with nothing else beside it."""
    for choice in ctx.floor.choices:
        call = choice.call
        if call and call.op == "care.log" and call.args.get("need") == "dose":
            return None if call.args.get("second") else str(call.args.get("which"))
    things = schedule.REMINDERS.match(ctx, "").things
    if len(things) == 1 and things[0].ringing and is_dose(things[0].label):
        return str(things[0].ref)
    return None


@slot_type
def dose_in_view(ctx: Context, text: str) -> float:
    return float(not text and _dose_in_view(ctx) is not None)


@slot_type
def doses_in_mind(ctx: Context, text: str) -> float:
    """ "It" or "them" can well be medicine: a dose was just logged, or its reminder has rung."""
    return float(
        not text
        and bool(
            ctx.floor.fresh("dose", ctx.now)
            or _dose_in_view(ctx)
            or turns.unanswered(ctx, Mention())
        )
    )


@slot_type
def dose_just_logged(ctx: Context, text: str) -> float:
    return float(not text and ctx.floor.fresh("dose", ctx.now) is not None)


@slot_type
def asked_if_taken(ctx: Context, text: str) -> float:
    """A "yes" answers it, as an "ok" or a thumbs-up must not."""
    return float(
        not text and [choice.label for choice in ctx.floor.choices] == ["Taken", "Not yet"]
    )


@slot_type
def asked_same_or_second(ctx: Context, text: str) -> float:
    choices = ctx.floor.choices
    return float(not text and len(choices) > 1 and choices[0].label == "Same dose")


@reader
def that_dose(ctx: Context, heard: Heard) -> list[Call]:
    return [heard.call.having(which=_dose_in_view(ctx) or "meds")]


@reader
def dose_logged_last(ctx: Context, heard: Heard) -> list[Call]:
    ref = ctx.floor.fresh("dose", ctx.now)
    return [heard.call.having(dose=ref.id)] if ref else []


@reader
def same_or_second(ctx: Context, heard: Heard) -> list[Call]:
    call = ctx.floor.choices[heard.call.args["place"]].call
    return [call] if call else []


@suggester
def as_a_dose(ctx: Context, text: str) -> Choice | None:
    """A dose told of in words that no phrase holds is offered, and never logged unasked."""
    took = _TOOK.search(text)
    said = words(text)
    if took is None or HEDGES.intersection(said) or {"his", "her", "their"}.intersection(said):
        return None
    after = text[took.end() :].split()[:5]
    for size in range(len(after), 0, -1):
        if mention(ctx, which := " ".join(after[:size])):
            vague = any(read_past(word, ctx.frame) for word in said if word.isalpha())
            args = {"need": "dose", "which": which, "when": "earlier" if vague else ""}
            return None if "yesterday" in said else Choice("Log that dose", Call("care.log", args))
    return None


@slot_type
def applied_dose(ctx: Context, text: str) -> float:
    """One that isn't swallowed."""
    return own_dose(ctx, text) * ("inhaler" in text.lower() or "injection" in text.lower())


@slot_type
def log_period(_ctx: Context, text: str) -> float:
    said = [word for word in words(text) if word not in ("the", "last", "past", "this")]
    return float(quantities.read_days(" ".join(said)) is not None)


@slot_type
def time_of_day(_ctx: Context, text: str) -> float:
    return float(bool(_TIME_OF_DAY.fullmatch(text)))


@reader
def refill_step(ctx: Context, heard: Heard) -> list[Call]:
    """A task or a reminder of their own for the same errand is finished by the same words."""
    deed = _COLLECTING if heard.call.op == "meds.collected" else _ORDERING
    calls = own_deed(ctx, heard)
    if not calls[0].args.get("sure", True):
        return calls
    for kind in (*DOABLE, schedule.REMINDERS):
        mine = [
            thing
            for thing in kind.all(ctx)
            if deed.intersection(words(thing.label)[:1])
            and is_about_medication(thing.label)
            and refills.FIRST_STEP_MARK not in thing.label
        ]
        if len(mine) == 1:
            return [Call(f"{kind.name}.done", {"which": str(mine[0].ref)}), *calls]
    return calls


@slot_type
def dose_repeat(ctx: Context, text: str) -> float:
    """A repeat at hours that they name. "Every 4 hours" would ring through the night."""
    try:
        when = read(text, ctx.frame)
    except ImpossibleTime:
        return 0.0
    repeat = when.repeat if when else None
    return float(repeat is not None and repeat.unit != "minute" and any(map(str.isdigit, text)))


@reader
def dose_by_the_clock(_ctx: Context, heard: Heard) -> list[Call]:
    args = heard.call.args
    return [Call("reminder.add", {"text": f"take {args['text']}", "when": args["when"]})]
