"""Lets the classifier overrule a phrase that takes any words: "I need to calm down"."""

from agents.offline import guessing
from agents.offline.matching import Tier
from agents.offline.meanings import meanings
from agents.offline.requests import Reading
from agents.offline.utterance import Utterance
from tools.calls import Call, Choice
from tools.context import Context
from tools.words import gist

# The phrases are right far more often than the classifier, so it must be all but certain.
RULED_OUT = 0.03
# A phrase of last resort rests on a word or two, and gives way to a reading this much likelier.
OUTWEIGHED = 5

# "I need to email Sam" is a job for them, however like a job for Pattern it sounds.
_NO_JOB = frozenset(["unknown", "venting", "hard_on_self", "cannot_know", "cannot_play"])


def overruled(ctx: Context, said: Utterance, reading: Reading) -> Choice | None:
    """If the phrase is not to be acted on, its reading as a quick answer, so nothing is lost."""
    if len(reading.calls) > 1 or any(map(gist, reading.leftovers)):
        return None
    fit = reading.calls[0].fit
    takes_anything = fit.free_words == fit.slot_words > 0 and fit.score == 1
    meaning = next((each for each in meanings().values() if each.call == fit.phrase.call), None)
    if not (takes_anything and meaning and fit.slots.keys() <= {meaning.slot}):
        return None
    # "Remind me …" and "remember that …" leave no doubt, whatever follows.
    if fit.tier is Tier.PLAIN and fit.phrase.breaks_in and not fit.phrase.is_claim:
        return None
    [ranking] = guessing.rankings(ctx, [said])
    if not ranking:
        return None
    best, own = ranking[0], sum(x.chance for x in ranking if x.meaning.intent == meaning.intent)
    is_otherwise = (best.meaning.intent and fit.phrase.is_claim) or best.meaning.talk in _NO_JOB
    if fit.tier is Tier.LAST_RESORT and best.chance < OUTWEIGHED * own:
        return None
    if fit.tier is not Tier.LAST_RESORT and (
        best.chance < guessing.SURE or own >= RULED_OUT or not is_otherwise
    ):
        return None
    return Choice(meaning.label, Call(meaning.call, fit.phrase.args | fit.slots), teaches=True)
