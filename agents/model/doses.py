"""Keeps a model from speaking of doses, or putting one on record. It reads English."""

import re
from collections.abc import Sequence
from datetime import timedelta

from memory.messages import Message
from tools.calls import Call
from tools.context import Context
from tools.meds.names import mentions_medicine, tells_of_medicine
from tools.words import HEDGES, words

# After this, "did I take it?" may be about anything.
FOLLOWS_FOR = timedelta(minutes=30)

_TAKING = re.compile(
    r"\b(?:took|taken|takes?|taking|had|logged|record\w*|missed|skipp?\w*|forgot\w*|due|last"
    r"|already|yet|you did\w*|you have\w*|swallowed|covered|in (?:you|your system)|on track"
    r"|up to date|you(?:'re| are) (?:all )?(?:good|fine|set|okay)|(?:all|was) (?:good|done))\b"
    r"|^\W*(?:yes|yep|yup|yeah|no|nope)\b|\d"
)
_OF_ANOTHER = re.compile(r"(?!.*\byou)\W*(?:he|she|people|some people|everyone)\b")
_ADVICE = re.compile(
    r"\b(?:should\w*|safe\w*|(?:be|is|s) fine|ok(?:ay)? to|go ahead|go for it|doubl\w+|extra"
    r"|another|increase|decrease|halve|half|you (?:can|could|may)|no (?:need|harm)|harmless"
    r"|(?:won't|wouldn't|can't) (?:hurt|matter)|i'd|top.up|second one|hold off|too late)\b"
    r"|(?:^\W*|, |\bto |\bso |\bdon't |\bjust )(?:take|skip|stop|wait|(?:have|leave) (?:it|one))\b"
)
_SUGGESTION = re.compile(r"\b(?:why not|why don't|how about|what about|maybe|could you|tried)\b")
# Sending them to ask someone is no advice, but what comes beside it may be.
_REFERRAL = re.compile(r"pharmacist|prescriber")
_CLAUSE_END = re.compile(r"[,;:—–]| - | (?:but|though|although|so) ")
# These speak of a dose whatever came before.
_PLAINLY = re.compile(
    r"\bdoubl(?:e|ing) up\b(?! (?:on|as)\b)|\b(?:in|out of) your system\b"
    r"|\byou(?:'ve| have| haven't| did| didn't)? (?:already |not )?(?:took|taken?|had)"
    r" (?:it|them|one|yours) (?:already|yet|today|this morning|at \d)"
    r"|\btake (?:another|a second|an extra|half)(?: one| half)?(?: now| today)?\W*$"
)
# These do where the person has just spoken of one.
_REFERS = re.compile(
    r"\b(?:took|tak(?:e|es|en|ing)|ha(?:ve|d) (?:it|one|them|yours)|swallow\w*|skip\w*|miss\w*"
    r"|forgot\w*|log\w*|record\w*|doubl\w+|half|halve|extra|another|amount|\w+crease|top.up"
    r"|safe\w*|fine|harm\w*|hurt|covered|already|yet|wait|stop|hold off|leave it|too late|due"
    r"|go (?:ahead|for it|up|down|without)|come off|(?:last|next|second|morning|that) one|no need"
    r"|on track|up to date|(?:you're|you are|all) (?:good|set|okay|done)|in you|ok(?:ay)? to)\b"
    r"|\byou (?:did|have|can|could|should)(?:n't)?\W*$|^\W*(?:yes|yep|yup|yeah|no|nope)\b|\d"
)
_IDIOMS = re.compile(
    r"\btakes? (?:a (?:\w+ )?(?:breath|break|look|minute|moment|walk)|it (?:easy|slow\w*)|five"
    r"|your time|(?:about |only )?\w+ minutes?)|\b\d+[ -](?:min|second|line|word|sentence)\w*"
    r"|^\W*(?:\d[.)] |no wonder)"
)
_TAKING_IT = re.compile(
    r"\b(?:t(?:ake|aken|aking|ook)|ha(?:ve|d)|skip\w*|miss\w*|double\w*)"
    r" (?:it|them|one|mine|both|two|half|more|another|a second|an extra)\b"
)
_ASKS_AGAIN = re.compile(r"(?:(?:are )?(?:you|u) sure|really|(?:and|(?:what|how) about)\b.{,20})$")
_STRENGTH = re.compile(r"(?<!\d)(\d+(?:\.\d+)?) ?(?:mg|mcg|milligram)", re.IGNORECASE)

_DOUBTS = HEDGES | set(
    "he she they his her their did should whether meaning meant supposed about thought "
    "wondering unsure remember dreamt yesterdays".split()
)
_TELLS = {
    "care.log": set("took taken had swallowed popped necked downed down done injected".split()),
    "care.skip": set("skip skipped skipping missed".split()),
}


def is_the_subject(ctx: Context, text: str, recent: Sequence[Message]) -> bool:
    """The message names a medicine, or carries on from one that did: "so can I have another?"."""
    said = " ".join(words(text))
    before = [each.text for each in recent[-2:] if ctx.now - each.at <= FOLLOWS_FOR]
    carries_on = bool(_TAKING_IT.search(said) or _ASKS_AGAIN.match(said))
    return any(tells_of_medicine(ctx, each) for each in (text, *before * carries_on))


def may_be_meant(said: str, *, is_the_subject: bool) -> bool:
    """After "my meds wore off and I can't start", "you could open the file" is about the file."""
    refers = is_the_subject and _REFERS.search(_IDIOMS.sub(" ", said))
    return bool(refers or mentions_medicine(said) or _PLAINLY.search(said))


def advises(said: str, told: str) -> bool:
    """`told` is the sentence without the question that ends it."""

    def own(text: str) -> str:
        return ", ".join(part for part in _CLAUSE_END.split(text) if not _REFERRAL.search(part))

    return bool(_ADVICE.search(own(told)) or _SUGGESTION.search(own(said)))


def tells_the_record(told: str) -> bool:
    return bool(_TAKING.search(told)) and not _OF_ANOTHER.match(told)


def concerns_them(call: Call) -> bool:
    return call.op.startswith("meds.") or call.args.get("need") == "dose"


def is_doubtful(call: Call, told: str, *, is_the_subject: bool) -> bool:
    """A dose goes on record unasked only where the person has plainly told of one."""
    if call.op not in _TELLS or call.args.get("need") != "dose":
        return False
    said = words(told)
    is_plain = "?" not in told and _DOUBTS.isdisjoint(said) and not _TELLS[call.op].isdisjoint(said)
    return not (is_the_subject and is_plain)


def invents_an_amount(written: str, told: str) -> bool:
    return not set(_STRENGTH.findall(written)) <= set(re.findall(r"\d+(?:\.\d+)?", told))
