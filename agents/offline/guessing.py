"""Makes calls of words that no phrase matched: by the classifier, the grammars and the guards."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from agents.classifier.vectors import vectors_of
from agents.offline import classifying
from agents.offline.answers import is_question
from agents.offline.classifying import Likely
from agents.offline.guards import Doubt, doubt_about, has_another_sense
from agents.offline.meanings import Meaning
from agents.offline.utterance import Utterance
from tools import executor
from tools.calls import Call, Choice
from tools.context import Context
from tools.operation import Refusal
from tools.reply import brief
from tools.slots import READERS, Heard, longest_fit
from tools.when import ImpossibleTime, find
from tools.words import VERBS, gist, words

# On 330 messages that were not trained on, 98% of readings past SURE were right, and two in three
# of those just past LIKELY.
SURE = 0.8
LIKELY = 0.33
WORTH_OFFERING = 0.2
# A report with none of its usual words must be likelier than all else together.
LIKELY_WITHOUT_A_CUE = 0.5
# A part has lost its context, so it needs more than a whole message does. A write needs SURE.
LIKELY_AS_A_PART = 0.65
# A message with more parts than this is a story.
MAX_PARTS = 6
# A shorter clause beside a request only comments on it.
FEWEST_WORDS = 3

_NEW_REQUEST = frozenset(["also", "plus", "oh", "btw", "then"])
# Verbs with which a person may ask Pattern to show something.
_SHOWING = frozenset(
    "back bring catch check figure fill find get give go help let list look open plan prep print "
    "read report review run see sort talk tell walk work wrap".split()
)


@dataclass(frozen=True)
class Guess:
    said: Utterance
    meaning: Meaning
    chance: float
    call: Call
    doubt: Doubt | None

    @property
    def is_likely(self) -> bool:
        """It is taken to be what was meant, though it may need a "yes"."""
        is_bare = self.meaning.is_claim and not self.meaning.is_cued_by(self.said.words)
        return not self.doubt and self.chance >= (LIKELY_WITHOUT_A_CUE if is_bare else LIKELY)

    @property
    def is_safe(self) -> bool:
        """It may run unasked. Likeness alone never writes: that takes a cue, and no doubt."""
        if not self.meaning.writes:
            return self.chance >= LIKELY
        return self.chance >= SURE and not self.doubt and self.meaning.is_cued_by(self.said.words)


def rankings(ctx: Context, parts: list[Utterance]) -> list[list[Likely]]:
    """With the embedder switched off, there are only the phrases."""
    if ctx.preferences.embedder == "off":
        return [[] for _ in parts]
    vectors = vectors_of(ctx, [part.text for part in parts])
    return [classifying.ranked(part, vector) for part, vector in zip(parts, vectors, strict=True)]


def guess(ctx: Context, said: Utterance, meaning: Meaning, chance: float) -> Guess | None:
    """None if it is small talk, or the words lack something that the meaning needs."""
    if not meaning.call or (not meaning.writes and has_another_sense(said, meaning)):
        return None
    # "The landlord sounded cross" is like a search for the landlord, but asks for nothing.
    needs_asking = meaning.cues and not meaning.writes and not meaning.is_cued_by(said.words)
    if needs_asking and not is_question(said.text, said.core()):
        return None
    slot = classifying.slot_in(said, meaning)
    found = _arguments(ctx, said, meaning, slot)
    if not found.keys() >= set(meaning.needs):
        return None
    # "Ring Gran on Sunday" is a job with a day, and no question about that day.
    if not meaning.writes and meaning.time in found and _is_an_errand(said):
        return None
    doubt = doubt_about(said, meaning, slot) if meaning.writes else None
    return Guess(said, meaning, chance, Call(meaning.call, meaning.args | found), doubt)


def _is_an_errand(said: Utterance) -> bool:
    verb = "".join(words(said.core())[:1])
    return verb in VERBS and verb not in _SHOWING and not is_question(said.text, said.core())


def guesses(ctx: Context, said: Utterance, ranking: list[Likely]) -> list[Guess]:
    near = (each for each in ranking[:2] if each.chance >= WORTH_OFFERING)
    return [found for each in near if (found := guess(ctx, said, each.meaning, each.chance))]


def sure_of(ctx: Context, parts: list[Utterance]) -> list[Guess]:
    """Those parts of a message that are plainly requests in themselves."""
    found = [
        guess(ctx, part, best.meaning, best.chance)
        for part, ranking in zip(parts, rankings(ctx, parts), strict=True)
        for best in ranking[:1]
        if best.chance >= LIKELY_AS_A_PART
    ]
    return [each for each in found if each and each.is_safe]


def beside_phrases(ctx: Context, leftovers: list[str]) -> list[Guess]:
    """Requests among the clauses that no phrase took. A sigh beside a request is only a sigh."""
    parts = [part for part in map(Utterance, leftovers) if len(part.words) >= FEWEST_WORDS]
    found = sure_of(ctx, parts) if 0 < len(parts) <= MAX_PARTS else []
    return [each for each in found if not (each.meaning.is_refusal or each.meaning.may_ask)]


def several(ctx: Context, said: Utterance) -> list[Guess]:
    """Two or more requests of different kinds, or else none."""
    cuts = [at for at in said.pauses[:-1] if _opens_a_request(said, at)]
    edges = [0, *cuts, len(said.words)]
    parts = [Utterance(said.typed(a, b, whole=True)) for a, b in pairwise(edges) if b - a > 1]
    found = sure_of(ctx, parts) if 1 < len(parts) <= MAX_PARTS else []
    return found if len({each.meaning.key for each in found}) == len(found) > 1 else []


def _opens_a_request(said: Utterance, at: int) -> bool:
    word, following = [*said.words[at : at + 2], ""][:2]
    is_new_sentence = said.is_marked(at) and "," not in said.gap(at)
    turns_to_pattern = word == "and" and following in ("can", "could", "what", "whats", "how", "i")
    return is_new_sentence or word in _NEW_REQUEST or turns_to_pattern


def calls_for(ctx: Context, found: Guess) -> list[Call]:
    """Raises `Refusal`."""
    heard = Heard(found.call, whole=found.said.text)
    return READERS[found.meaning.reader](ctx, heard) if found.meaning.reader else [found.call]


def act_on(ctx: Context, found: Guess) -> list[Call]:
    try:
        calls = calls_for(ctx, found)
    except Refusal as refusal:
        take_for(ctx, found)
        ctx.say(str(refusal))
        return []
    for call in calls:
        executor.attempt(ctx, call)
    return calls


def take_for(ctx: Context, found: Guess) -> None:
    """Record what the message was taken to mean, though nothing has run."""
    ctx.reply.tried.append(found.call.op)
    if found.meaning.intent and found.meaning.intent not in ctx.reply.intents:
        ctx.reply.intents.append(found.meaning.intent)


def choices_for(ctx: Context, found: Guess, *, affirms: bool) -> list[Choice]:
    """One or none. Raises `Refusal` where there is nothing that it could be done to."""
    calls = calls_for(ctx, found)
    call = calls[0] if len(calls) == 1 else found.call
    thing = found.call.args.get(found.meaning.slot)
    label = f"{found.meaning.label}: {brief(thing, 40)}" if thing else found.meaning.label
    # The tap is the answer to "are you sure?".
    sure = Call(call.op, {name: value for name, value in call.args.items() if name != "sure"})
    return [Choice(label, sure, affirms, teaches=True)] if calls else []


def _arguments(ctx: Context, said: Utterance, meaning: Meaning, slot: range) -> dict[str, Any]:
    found = {name: longest_fit(ctx, type_, said.text) for name, type_ in meaning.find.items()}
    typed = said.typed(slot.start, slot.stop)
    if meaning.time and not found.get(meaning.time):
        with suppress(ImpossibleTime):
            if when := find(said.text, ctx.frame):
                found[meaning.time] = " ".join(said.text[start:end] for start, end in when.spans)
                inner = find(typed, ctx.frame)
                typed = inner.rest if inner else typed
    if gist(typed):
        found[meaning.slot] = typed
    return {name: value for name, value in found.items() if value}
