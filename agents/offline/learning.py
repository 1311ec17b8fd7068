"""Takes a correction of how a message was read, and knows that wording from then on."""

import re
from collections.abc import Callable
from dataclasses import asdict

from agents.offline import guessing, requests
from agents.offline.guards import doubt_about
from agents.offline.matching import Tier
from agents.offline.meanings import Meaning, meanings
from agents.offline.utterance import Utterance
from tools import executor
from tools.builtin import history
from tools.calls import Call
from tools.context import Context
from tools.operation import OPERATIONS
from tools.reply import quote
from tools.undo.operations import just_changed
from tools.wordings import known
from tools.words import gist

# Runs the calls that the phrases make of some words, and gives them.
Run = Callable[[requests.Reading], list[Call]]

# No correction is longer.
MAX_CHARS = 300

_NO = r"\W*(?P<no>(?:(?:no+|nope|nah|wrong|not that)\W+)+)?(?:(?:sorry|oops|wait)\W+)*"
_MEANT = re.compile(
    rf"{_NO}(?P<lead>(?:what |by that )?i meant?(?: was| is)?|that mean[st]"
    r"|i was asking(?: you)?(?: to| for)?|i wanted(?: you)? to)?\W*(?P<rest>.+)",
    re.IGNORECASE | re.DOTALL,
)
_KIND = re.compile(
    rf"{_NO}(?:(?:that|it)(?:['’]?s| is| was) )?(?:not an? \w+\W+)?"
    r"(?:(?:that|it)(?:['’]?s| is| was| should be| should have been)? |make (?:that|it) "
    r"|i (?:meant|wanted)(?: it| that)? )?(?:meant to be |supposed to be )?(?:as |for )?"
    r"(?:an?|my|the) (?P<kind>\w+(?: \w+)??)(?:\W+not an? \w+)?(?:\W+(?:instead|please|pls))?\W*",
    re.IGNORECASE,
)
_TEACHES = re.compile(
    r"\W*(?:when(?:ever)?|if) i (?:say|type|write) (?P<wording>.{1,200}?)\W+"
    r"(?:i mean|it means|that means)\W+(?P<rest>.+)",
    re.IGNORECASE,
)
_NAMES_A_ROW = re.compile(r"[a-z]+:\d+")


def note_guess(ctx: Context) -> None:
    """This turn's reading is no more than a guess, so the next message may put it right."""
    ctx.floor.guessed_in = ctx.turn.id if ctx.turn else None


def act_on_a_known_wording(ctx: Context, said: Utterance) -> bool:
    return _attempt(ctx, known_calls(ctx, said))


def known_calls(ctx: Context, said: Utterance) -> list[Call]:
    """The guards still hold: with a question mark, a learned report is only a question."""
    calls = known.exactly(ctx, said.core()) if said.words else []
    return calls if all(_may_stand_for(said, call) for call in calls) else []


def act_on_a_like_wording(ctx: Context, said: Utterance) -> bool:
    """A learned wording with other words in its slot. A report is only ever known word for word."""
    calls = known.alike(ctx, said.core()) if said.words else []
    safe = [c for c in calls if not _meaning_of(c).is_claim and _may_stand_for(said, c)]
    return _attempt(ctx, safe)


def learn_from_choice(ctx: Context, call: Call) -> None:
    """The person has picked one of the readings that were offered for their last message."""
    offered = any(choice.call == call and choice.teaches for choice in ctx.floor.choices)
    if offered and (told := history.previous(ctx)):
        _learn(ctx, told.text, [call])


def take_correction(ctx: Context, said: Utterance, run: Run) -> bool:
    """ "No, I meant …", "that was a note" or "when I say … I mean …"."""
    if len(said.text) > MAX_CHARS:
        return False
    if taught := _TEACHES.fullmatch(said.text):
        return _teach(ctx, taught["wording"].strip("\"'“”‘’ "), taught["rest"])
    was_guessed = ctx.turn is not None and ctx.floor.guessed_in == ctx.turn.id - 1
    kind, meant = _KIND.fullmatch(said.text), _MEANT.fullmatch(said.text)
    named = kind and next(
        (m for m in meanings().values() if kind["kind"].lower() in m.called), None
    )
    # A bare "no, …" may decline a question and go on to something else.
    is_marked = meant and meant["lead"] and (meant["no"] or was_guessed)
    if not (named or is_marked) or not (told := history.previous(ctx)):
        return False
    wording, before = told.text, list(ctx.floor.last_ops)
    if named:
        if named.call in before or not (found := _reread(ctx, wording, named)):
            return False
        _take_back(ctx)
        calls = guessing.act_on(ctx, found)
    else:
        assert meant
        reading = requests.read(ctx, Utterance(meant["rest"]))
        if not reading.calls or reading.leftovers or _amends(ctx, said):
            return False
        _take_back(ctx)
        calls = run(reading)
    if {call.op for call in calls}.isdisjoint(before):
        _learn(ctx, wording, calls)
    return True


def _amends(ctx: Context, said: Utterance) -> bool:
    """ "No, I meant Thursday" changes a detail, and a phrase has it whole."""
    return not requests.read(ctx, said).leftovers


def _reread(ctx: Context, wording: str, meaning: Meaning) -> guessing.Guess | None:
    said = Utterance(wording)
    found = guessing.guess(ctx, said, meaning, 1.0)
    if not found or not meaning.slot or meaning.is_claim:
        return found
    # What a phrase took for the subject is still the subject. Failing that, no word is dropped.
    slots = [each.fit.slots for each in requests.read(ctx, said).calls]
    taken = [each[name] for each in slots for name in ("title", "text") if name in each]
    words = taken[0] if len(taken) == 1 else said.core()
    call = Call(meaning.call, meaning.args | {meaning.slot: words})
    return guessing.Guess(said, meaning, 1.0, call, None)


def _teach(ctx: Context, wording: str, meant: str) -> bool:
    reading = requests.read(ctx, Utterance(meant))
    if len(reading.calls) != 1 or reading.leftovers or reading.calls[0].fit.tier < Tier.IMPLIED:
        ctx.say(f"I don't know {quote(meant)} either, so I've learned nothing. Try plainer words.")
        return True
    [found] = reading.calls
    call = Call(found.fit.phrase.call, found.fit.phrase.args | found.fit.slots)
    if not _learn(ctx, wording, [call]):
        ctx.say(f"{quote(wording)} could be read too many ways for that, so I haven't learned it.")
    return True


def _take_back(ctx: Context) -> None:
    ctx.floor.questions = []
    if just_changed(ctx, ""):
        executor.attempt(ctx, Call("undo"))
        # What was meant comes first, and decides who speaks.
        ctx.reply.intents, ctx.reply.tried, ctx.reply.shown = [], [], []


def _learn(ctx: Context, wording: str, calls: list[Call]) -> bool:
    said = Utterance(wording)
    if not calls or not gist(wording) or not all(_may_stand_for(said, call) for call in calls):
        return False
    executor.attempt(
        ctx, Call("wording.learn", {"text": said.core(), "calls": [*map(asdict, calls)]})
    )
    return True


def _may_stand_for(said: Utterance, call: Call) -> bool:
    """Never past the guards, and never for one stored thing, which the next time may be gone."""
    operation = OPERATIONS[call.op]
    is_plain = call.args.keys() <= operation.arguments.model_fields.keys() - {*operation.withheld}
    if not is_plain or any(_NAMES_A_ROW.fullmatch(str(value)) for value in call.args.values()):
        return False
    return not (operation.writes and doubt_about(said, _meaning_of(call), range(0)))


def _meaning_of(call: Call) -> Meaning:
    """One that says how to guard this call. An operation with no examples is guarded strictly."""
    same = (meaning for meaning in meanings().values() if meaning.call == call.op)
    return next(same, Meaning("", call.op, is_claim=True))


def _attempt(ctx: Context, calls: list[Call]) -> bool:
    for call in calls:
        executor.attempt(ctx, call)
    if calls:
        note_guess(ctx)
    return bool(calls)
