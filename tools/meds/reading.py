"""Slot types and readers for what is said about medication."""

import re
from dataclasses import replace
from datetime import timedelta

from memory import journal
from tools.calls import Call, Choice
from tools.care.past import read_past
from tools.care.reading import own_deed, past_deed
from tools.context import Context
from tools.floor import FRESH_FOR
from tools.meds import quantities, record, refills, turns
from tools.meds.mention import Mention, mention
from tools.refs import DOABLE, place_named
from tools.reminders import schedule
from tools.reminders.medication import is_about_medication, is_dose, names_in
from tools.reply import series
from tools.slots import Heard, reader, slot_type, suggester
from tools.when import ImpossibleTime, read
from tools.words import EMPTY_WORDS, HEDGES, VERBS, words

_SWALLOWED = r"\b(?:took|taken|had|swallowed|popped|downed|necked|knocked back|threw back)"
_TOOK = re.compile(r"\b(?:took|taken)\b", re.IGNORECASE)
_TIME_OF_DAY = re.compile(r"noon|midday|\d{1,2}(?:[:.]\d\d)? ?(?:[ap]m)?", re.IGNORECASE)
_COLLECTING = frozenset({"pick", "collect", "get", "grab", "fetch"})
_ORDERING = frozenset({"order", "reorder", "request", "renew", "refill"})
_CALLING = frozenset({"call", "ring", "phone", "email", "message", "chase", "contact"})
_CLOCK_TIME = re.compile(r"noon|midday|\d{1,2}(?:[:.]\d\d(?: ?[ap]m)?| ?[ap]m)", re.IGNORECASE)
_HOURS = re.compile(rf"at (?:(?:{_TIME_OF_DAY.pattern})(?:,? and (?:at )?|, |$)){{1,6}}", re.I)
_AND = re.compile(r",|&|\b(?:and|plus|then)\b", re.IGNORECASE)
_TOO = re.compile(r"\b(?:too|as well|also)\b", re.IGNORECASE)
_ONE = re.compile(r"\bone(s?)$", re.IGNORECASE)
# More words than this are not a list of doses and their times.
MAX_LIST_WORDS = 24
_REPEATS = re.compile(r"every|each|daily|nightly|a day|days|nights|mornings|evenings", re.I)


@slot_type
def own_dose(ctx: Context, text: str) -> float:
    return float(mention(ctx, text) is not None)


@slot_type
def named_dose(ctx: Context, text: str) -> float:
    what = mention(ctx, text)
    return float(what is not None and len(what.names) == 1)


@slot_type
def one_of_the_day(ctx: Context, text: str) -> float:
    """ "My afternoon one", or "the second one" once a dose has rung or been logged today."""
    what = mention(ctx, _ONE.sub(r"dose\1", text)) if _ONE.search(text) else None
    if what is None or what.part is not None:
        return float(what is not None)
    today = record.between(ctx, ctx.start_of(ctx.frame.today), ctx.now + timedelta(seconds=1))
    # Less than a place in a list of doses that have rung.
    return 0.9 * (what.is_further and bool(today or doses_in_mind(ctx, "")))


@slot_type
def listed_dose(ctx: Context, text: str) -> float:
    """ "The second one", of several reminders that rang together."""
    if place_named(words(text), len(ctx.floor.listed)) is None or text.isdigit():
        return 0.0
    return float(
        any(t.ringing and is_dose(t.label) for t in schedule.REMINDERS.match(ctx, text).things)
    )


@reader
def dose_at_that_place(ctx: Context, heard: Heard) -> list[Call]:
    [thing] = schedule.REMINDERS.match(ctx, heard.call.args["which"]).things
    return own_deed(ctx, replace(heard, call=heard.call.having(which=str(thing.ref))))


@reader
def dose_told_loosely(ctx: Context, heard: Heard) -> list[Call]:
    """Unasked, only a dose that is named straight after a word for taking it is logged."""
    which = heard.call.args.get("which", "")
    is_taken = which and re.search(rf"{_SWALLOWED} {re.escape(which)}", heard.whole, re.IGNORECASE)
    [call] = past_deed(ctx, heard)
    rest = heard.whole.partition(which)[2] if which else ""
    is_carried = re.match(r" (?:to|with me|out|off|back|along|home|away|from|into)\b", rest)
    is_sure = bool(is_taken) and not is_carried and call.args["sure"]
    return [call.having(which=which or "meds", sure=is_sure)]


@reader
def dose_of_the_day(ctx: Context, heard: Heard) -> list[Call]:
    call = heard.call.having(which=_ONE.sub(r"dose\1", heard.call.args["which"]))
    return own_deed(ctx, replace(heard, call=call)) if call.op == "care.log" else [call]


def _doses_listed(ctx: Context, text: str) -> list[tuple[str, str]]:
    """Each dose and its time in "my sertraline too and ritalin at 9". Empty unless all are."""
    if len(text.split()) > MAX_LIST_WORDS:
        return []
    parts = [said for part in _AND.split(_TOO.sub("", text)) if (said := part.split())]
    found = [_dose_and_time(ctx, said) for said in parts]
    return [each for each in found if each] if all(found) else []


def _dose_and_time(ctx: Context, said: list[str]) -> tuple[str, str] | None:
    if {"next", "tonight"}.intersection(words(" ".join(said))):
        return None
    for size in range(1, len(said) + 1):
        which, when = " ".join(said[:size]), " ".join(said[size:])
        if (past := read_past(when, ctx.frame)) is None or when.isdigit():
            continue
        # "Sertraline at 10" or "with dinner", said at 9, is a plan.
        is_today = ctx.frame.day_of(past.at) == ctx.frame.today
        is_dated = not {"last", "yesterday"}.isdisjoint(words(when))
        is_ahead = past.at > ctx.now or (past.part is not None and past.at == ctx.now)
        if mention(ctx, which):
            return (which, when) if is_dated or (is_today and not is_ahead) else None
    return None


@slot_type
def more_doses(ctx: Context, text: str) -> float:
    return float(bool(_doses_listed(ctx, text)))


@slot_type
def timed_doses(ctx: Context, text: str) -> float:
    listed = _doses_listed(ctx, text)
    return float(bool(listed) and all(when for _, when in listed))


@reader
def doses_told(ctx: Context, heard: Heard) -> list[Call]:
    """One call for each dose. A medicine that is named and not logged is never passed over."""
    args = dict(heard.call.args)
    more = _doses_listed(ctx, args.pop("more", ""))
    first = Call(heard.call.op, args)
    calls = [first, *(first.having(which=w, when=at or args.get("when", "")) for w, at in more)]
    told = names_in(" ".join(call.args["which"] for call in calls))
    if heard.alone and (left := [name for name in names_in(heard.after) if name not in told]):
        ctx.footnote(f"I've logged nothing new for {series(left)}.")
    return [each for call in calls for each in own_deed(ctx, replace(heard, call=call))]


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


def _dose_asked_about(ctx: Context) -> str | None:
    is_last = ctx.floor.last_ops == ["care.ask"] and not ctx.floor.unprompted
    turn = ctx.session.get(journal.Turn, ctx.turn.id - 1) if is_last and ctx.turn else None
    if turn is None or ctx.now - turn.at > FRESH_FOR:
        return None
    asked = (each.result for each in journal.receipts(ctx.session, turn.id))
    return next((str(each["what"]) for each in asked if each.get("need") == "dose"), None)


def _dose_in_view(ctx: Context) -> str | None:
    """The one dose that "it" can mean: just offered, asked about, or rung with nothing else."""
    for choice in ctx.floor.choices:
        call = choice.call
        if call and call.op == "care.log" and call.args.get("need") == "dose":
            return None if call.args.get("second") else str(call.args.get("which"))
    things = schedule.REMINDERS.match(ctx, "").things
    if not things or not all(thing.ringing and is_dose(thing.label) for thing in things):
        return _dose_asked_about(ctx)
    first, *rest = things
    is_one_dose = all(
        turns.is_same_medicine(first.label, other.label)
        and names_in(first.label) == names_in(other.label)
        for other in rest
    )
    return str(first.ref) if is_one_dose else None


@slot_type
def dose_in_view(ctx: Context, text: str) -> float:
    return float(not text and _dose_in_view(ctx) is not None)


@slot_type
def doses_in_mind(ctx: Context, text: str) -> float:
    """ "It" or "them" can well be medicine: a dose was just logged, or its reminder has rung."""
    return float(
        not text
        and bool(record.just_shown(ctx) or _dose_in_view(ctx) or turns.unanswered(ctx, Mention()))
    )


@slot_type
def dose_just_logged(ctx: Context, text: str) -> float:
    return float(not text and bool(record.just_shown(ctx)))


@slot_type
def dose_ringing(ctx: Context, text: str) -> float:
    return float(not text and bool(turns.unanswered(ctx, Mention())))


@slot_type
def reminder_just_set(ctx: Context, text: str) -> float:
    floor = ctx.floor
    return float(not text and floor.changed and floor.fresh("reminder", ctx.now) is not None)


@slot_type
def past_hour(ctx: Context, text: str) -> float:
    """A time gone by, where the phrase leaves no doubt that a bare number is one."""
    return float(read_past(text, ctx.frame) is not None)


@slot_type
def clock_time(_ctx: Context, text: str) -> float:
    """A bare number beside a medicine may be its strength."""
    return float(bool(_CLOCK_TIME.fullmatch(text)))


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
def that_medicine(ctx: Context, heard: Heard) -> list[Call]:
    which = _dose_in_view(ctx) or "meds"
    rung = schedule.REMINDERS.match(ctx, which).things if which.startswith("reminder:") else ()
    names = names_in(rung[0].label) if rung else []
    return [heard.call.having(which=next(iter(names), "meds") if rung else which)]


@reader
def dose_logged_last(ctx: Context, heard: Heard) -> list[Call]:
    return [heard.call.having(dose=id_) for id_ in record.just_shown(ctx)]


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
    return [*_errand_done(ctx, deed), *calls]


@reader
def pharmacy_call(ctx: Context, heard: Heard) -> list[Call]:
    """The call is made, which doesn't say that the refill was ordered."""
    is_so = own_deed(ctx, heard)[0].args.get("sure", True)
    return [*(_errand_done(ctx, _CALLING) if is_so else []), heard.call.having(sure=False)]


def _errand_done(ctx: Context, deed: frozenset[str]) -> list[Call]:
    for kind in (*DOABLE, schedule.REMINDERS):
        mine = [
            thing
            for thing in kind.all(ctx)
            if deed.intersection(words(thing.label)[:1])
            and (
                is_about_medication(thing.label)
                or (deed is _CALLING and {"pharmacy", "chemist"}.intersection(words(thing.label)))
            )
            and refills.FIRST_STEP_MARK not in thing.label
        ]
        if len(mine) == 1:
            return [Call(f"{kind.name}.done", {"which": str(mine[0].ref)})]
    return []


@slot_type
def dose_repeat(ctx: Context, text: str) -> float:
    """A repeat at hours that they name. "Every 4 hours" would ring through the night."""
    if not _REPEATS.search(text):
        return 0.0
    try:
        when = read(text, ctx.frame)
    except ImpossibleTime:
        return 0.0
    repeat = when.repeat if when else None
    return float(repeat is not None and repeat.unit != "minute" and any(map(str.isdigit, text)))


@slot_type
def dose_hours(ctx: Context, text: str) -> float:
    """After "I take", "at 8 and 1" means every day."""
    return dose_repeat(ctx, f"every day {text}") if _HOURS.fullmatch(text) else 0.0


@reader
def dose_by_the_clock(_ctx: Context, heard: Heard) -> list[Call]:
    args = heard.call.args
    when = "every day " * bool(_HOURS.fullmatch(args["when"])) + args["when"]
    return [Call("reminder.add", {"text": f"take {args['text']}", "when": when})]
