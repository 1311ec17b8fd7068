"""Slot types for clients' names, amounts and rates."""

import re

from tools.calls import Call
from tools.clients import amounts, days, rates, roster
from tools.context import Context
from tools.slots import Heard, open_slot_type, reader, slot_type
from tools.tasks.lists import LIST
from tools.words import HEDGES, gist, words

# No name, amount or rate is said in more. It spares a long message the work.
MAX_CHARS = 200

_SINCE = re.compile(r"\b(?:from|since|starting(?: from| on| in)?|as of|effective) (.+)", re.I)
_AROUND_A_RATE = frozenset(words("now is at to of rate me on"))


@slot_type
def known_client(ctx: Context, text: str) -> float:
    return float(len(text) <= MAX_CHARS and roster.named(ctx, text) is not None)


@slot_type
def client_account(ctx: Context, text: str) -> float:
    """A client, or a project of theirs."""
    return float(len(text) <= MAX_CHARS and roster.account_named(ctx, text) is not None)


@slot_type
def likely_client(ctx: Context, text: str) -> float:
    """One that is known, or else words that sound like a name."""
    return client_account(ctx, text) or 0.8 * roster.could_be_a_name(text)


@open_slot_type
def client_name(_ctx: Context, text: str) -> float:
    """Any short words, where the phrase itself says that they are a name."""
    said = words(text)
    is_plain = not re.search(r"[,;!?\n]", text) and HEDGES.isdisjoint(said)
    return float(is_plain and bool(gist(text)) and len(said) <= 8)


@slot_type
def listed_job(ctx: Context, text: str) -> float:
    match = LIST.match(ctx, text)
    return 0.9 * (bool(gist(text)) and match.sure and len(match.things) == 1)


@slot_type
def money_amount(_ctx: Context, text: str) -> float:
    return float(len(text) <= MAX_CHARS and amounts.whole(text) is not None)


@slot_type
def rate_terms(ctx: Context, text: str) -> float:
    """ "80", "£80 an hour" or "90 from April"."""
    return float(_rate(ctx, text) is not None)


@slot_type
def rate_by_the_hour(ctx: Context, text: str) -> float:
    """As `rate_terms`, where only "an hour" shows that it is a rate."""
    found = rates.PER.search(text)
    return float(bool(found and not found["day"])) and rate_terms(ctx, text)


@slot_type
def rate_in_money(ctx: Context, text: str) -> float:
    """As `rate_terms`, with a sign that it is money: "my heart rate is 80" has none."""
    is_priced = rate_terms(ctx, text) and any(each.currencies for each in amounts.find(text))
    return float(bool(is_priced)) or rate_by_the_hour(ctx, text)


@slot_type
def rate_by_the_day(ctx: Context, text: str) -> float:
    found = rates.PER.search(text)
    return float(bool(found and found["day"])) and rate_terms(ctx, text)


@reader
def with_its_rate(ctx: Context, heard: Heard) -> list[Call]:
    args = dict(heard.call.args)
    terms = args.pop("terms")
    found = _rate(ctx, terms)
    assert found is not None
    # The sign of "£80" clings to the words before it too.
    names = {key: value.rstrip(" $£€¥₹") for key, value in args.items()}
    if "whose" in names:
        names["client"] = roster.without_possessive(names.pop("whose"))
    return [Call(heard.call.op, names | found)]


def _rate(ctx: Context, text: str) -> dict[str, str] | None:
    if len(text) > MAX_CHARS:
        return None
    per = rates.PER.search(text)
    text, args = re.sub(r"\bfrom now(?: on)?", "", rates.PER.sub(" ", text)), {}
    if since := _SINCE.search(text):
        if days.nearest(since[1], ctx.frame) is None:
            return None
        text, args = text[: since.start()], {"since": since[1]}
    rate, rest = amounts.take(text)
    args["rate"] = rate + " a day" * bool(per and per["day"])
    return args if rate and _AROUND_A_RATE.issuperset(words(rest)) else None
