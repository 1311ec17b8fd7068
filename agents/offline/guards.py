"""Looks for signs that words which resemble a request or a report are not one.

"Took my meds" and "didn't take my meds" are neighbours to any classifier, so these are rules.
"""

import re
from bisect import bisect_right
from enum import Enum

from agents.offline.features import KIN
from agents.offline.meanings import Meaning
from agents.offline.utterance import Utterance
from tools.words import EMPTY_WORDS, VERBS, is_past_tense


class Doubt(Enum):
    DENIED = "denied"
    ASKED = "asked"
    IMAGINED = "imagined"
    SOMEONE_ELSE = "someone else"
    # A story, a habit, or the same words in another sense.
    TOLD_OF = "told of"


def _any_of(choices: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{choices})(?!\S)")


_SUBJECT = "(?:i|you|u|we|he|she|they|it|my|the|that)"
_OTHERS = "|".join([*KIN, "boss", "dog", "cat", "baby", "neighbour", "neighbor", "therapist"])
# With no "I" or "me" after it, someone else is the subject.
_SOMEONE = re.compile(
    rf"(?<!\S)(?:(?:he|she|they)(?:s|d|ve|re|ll)?|someone|somebody|everyone|(?:{_OTHERS})s?)"
    r"(?!\S)(?!.* (?:i|im|ive|me|we)(?!\S))"
)
_IDIOM = _any_of(
    "cant believe|cannot believe|not gonna lie|(?:better late than|thought id) never|if you can|"
    "(?:nearly|almost|didnt|did not) forg[eo]t|guess (?:who|what)|believe it or not|for once|"
    "no (?:less|joke|big deal|biggie|problem|bother|sweat|worries|reminders?|nagging|lie|cap|way)|"
    "(?:i was|ive been|i kept) (?:supposed|meant|meaning) to|"
    "(?:you|u) (?:can|could|may|should)"
)
_NOT = _any_of(
    "not|never|nothing|none|didnt|didn|dident|havent|havnt|hasnt|hadnt|isnt|arent|wasnt|aint|dont|"
    "doesnt|cant|cannot|couldnt|wont|forgot|forgotten|forgetting|failed|missed|skipped|without|yet|"
    "bounced|declined|no|zero|untouched|uneaten|unpaid|unfinished|anything but|far from|nowhere"
)
_CAME_TO_NOTHING = _any_of(
    "no (?:answer|reply|luck)|(?:nobody|no one|noone) (?:answered|picked)|(?:got|to) voicemail|"
    "(?:was|were) (?:closed|shut|engaged)|chickened|(?:and|but|then) (?:left|forgot) (?:it|them)|"
    "(?:never|didnt|did not|forgot to) (?:actually )?(?:drank|drink|ate|eat|took|take|sent|send|"
    "swallow|touch|touched) (?:it|them|any)"
)
_LONG_AGO = _any_of(
    "last (?:time|year|spring|summer|autumn|fall|winter)|(?:months|years) ago|as a (?:kid|child)|"
    "back (?:then|when)|i told (?!you|u )(?:\\S+ ){1,3}i"
)
_UNREAL = _any_of(
    "if|imagine|imagining|pretend|suppose|supposing|hypothetically|wish|dreamt|dreamed|dream|"
    "someday|one day|used to|might|thinking (?:about|of)"
)
_NOT_DONE = _any_of(
    "will|ill|would|id|should|shouldve|could|gonna|going to|about to|need|needs|gotta|have to|must|"
    "want|wanna|meant|supposed|plan|planning|hope|hoping|hopefully|almost|nearly|half|halfway|"
    "partly|mostly|maybe|probably|think|thought|tried|trying|usually|normally|always|once|when|"
    "until|soon|later|tomorrow|said|says|promised|reckons|claims|swears|apparently|supposedly"
)
_TAKEN_BACK = _any_of(
    "jk|kidding|not really|i think|i wish|or did i|or not|lie|lying|maybe|as if|yeah right"
)
_ASKS = re.compile(
    rf"(?:did|didnt|have|has|had|am|is|are|was|were|do|does|should|shall) {_SUBJECT} (?!.* done$)"
)
_ASKS_ABOUT = re.compile(
    r"(?:what|whats|why|who|which|where|how(?! about)|when (?:did|do|is|should|will)"
    r"|(?:did|didnt|have|had) (?:i|you|u|we)|should (?:i|we)|do i|does|was|has) "
)
# "The council needs to fix the road" is their job, where "the bins need to go out" is one to list.
_THEIR_JOB = re.compile(r"(?!i |we )(?:\S+ ){1,3}(?:needs|has) to (?!(?:be|go|get|come|happen) )")
_TO_PATTERN = _any_of("me|list|add|task|todo|remind")
# Someone else's reminding, or a feeling about it, asks for none.
_RECOUNTS = re.compile(
    r"(?!(?:i|you|u|it|that|this) )(?:\S+ ){1,3}"
    r"(?:(?:keeps|kept|will|always|usually|has been) (?:remind|nag|tell|bug|pester)\w*"
    r"|reminded|nagged|reminds|nags|buzzes|pings|wakes) me "
    r"|i (?:hate|love|cant stand) (?:being|getting) "
    r"|i (?:always|usually|normally|often|never) (?!forg|miss|lose|remember|need)"
)
_ASKS_OF_PATTERN = _any_of("you|u|please|pls|so|can|could|remind me|ping me|nudge me|add|set|note")
_OBJECTS = frozenset(["the", "a", "an", "his", "her", "their", "me", "us"])
_NO_SUBJECTS = frozenset(
    "yesterday today tonight morning afternoon evening night earlier first even also kinda gone "
    "went been having straight somehow anyways update dude bro mate man guys woo yay".split()
)
_ENDING = frozenset("cancel delete remove drop stop scrap bin clear".split())
_WANTING = "(?:(?:want|wanna|need|have|to|you|u|a|an|the|any|me|ask|for|bother|actually|really) )*"
_FORBIDS = re.compile(
    r"(?<!\S)(?:dont|do not|no need|no point(?: in)?|no longer|never|didnt|wont|not|no more) "
    rf"{_WANTING}(?!forg|know)(\S+)"
)


def doubt_about(said: Utterance, meaning: Meaning, slot: range) -> Doubt | None:
    """Why these words must not lead to this write unasked, if there is a reason."""
    if meaning.is_claim:
        doubt = _about_a_report(said, meaning, slot)
    else:
        doubt = _about_a_request(said, meaning, slot)
    return doubt or (Doubt.TOLD_OF if has_another_sense(said, meaning) else None)


def has_another_sense(said: Utterance, meaning: Meaning) -> bool:
    text = " ".join(said.words)
    if meaning.only_with and not _any_of(meaning.only_with).search(text):
        return True
    return bool(meaning.unless and _any_of(meaning.unless).search(text))


def _about_a_request(said: Utterance, meaning: Meaning, slot: range) -> Doubt | None:
    start = said.starts(0, len(said.words))[-1]
    around = [word for at, word in enumerate(said.words) if at >= start and at not in slot]
    frame, opening = " ".join(around), " ".join(said.words[start : slot.start if slot else None])
    for forbids in _FORBIDS.finditer(frame):
        is_direct = len(forbids.group().split()) == 2 and forbids.group().startswith("dont")
        is_cued = meaning.is_cued_by([forbids[1]]) or (meaning.is_refusal and forbids[1] in _ENDING)
        if is_cued and (is_direct or not meaning.is_refusal):
            return Doubt.DENIED
    if meaning.may_ask:
        return Doubt.SOMEONE_ELSE if _SOMEONE.match(opening) else None
    if _ASKS_ABOUT.match(f"{opening} "):
        return Doubt.ASKED
    if _UNREAL.search(_IDIOM.sub("", opening)):
        return Doubt.IMAGINED
    whole = " ".join(said.words[start:])
    told = _RECOUNTS.match(f"{whole} ") if meaning.time else None
    if told and not _ASKS_OF_PATTERN.search(whole[told.end() :]):
        return Doubt.TOLD_OF
    is_theirs = _SOMEONE.match(opening.removeprefix("my ")) or (
        _THEIR_JOB.match(whole) and not _TO_PATTERN.search(frame)
    )
    return Doubt.SOMEONE_ELSE if is_theirs and not meaning.of_others else None


def _about_a_report(said: Utterance, meaning: Meaning, slot: range) -> Doubt | None:
    cued = (at for at, word in enumerate(said.words) if meaning.is_cued_by([word]))
    heart = slot.start if slot else next(cued, 0)
    edges = [0, *said.pauses]
    start = edges[bisect_right(edges, heart) - 1]
    end = next(edge for edge in edges if edge >= max(slot.stop, heart + 1))
    start = said.starts(start, end)[-1]
    before, clause, after = (
        _IDIOM.sub("", " ".join(part))
        for part in (said.words[:start], said.words[start:end], said.words[end:])
    )
    is_inverted = _ASKS.match(f"{clause} ") and not re.match(
        r"(?:did|had) (?:my|the|that|it)", clause
    )
    if is_inverted or _ASKS_ABOUT.match(f"{clause} ") or said.text.rstrip().endswith("?"):
        return Doubt.ASKED
    is_denied = _NOT.search(clause) or said.follows_a_bare_no(start)
    if not meaning.is_refusal and (is_denied or _CAME_TO_NOTHING.search(f"{clause} {after}")):
        return Doubt.DENIED
    if _LONG_AGO.search(clause):
        return Doubt.TOLD_OF
    if _UNREAL.search(f"{before} {clause}") or _TAKEN_BACK.search(after):
        return Doubt.IMAGINED
    if not meaning.is_refusal and _NOT_DONE.search(clause):
        return Doubt.IMAGINED
    subject = _IDIOM.sub("", " ".join(said.words[: max(heart, start + 1)]))
    leads = clause.removeprefix("my ").removeprefix("the ")
    is_theirs = _SOMEONE.search(subject) or _SOMEONE.match(leads) or _names_a_doer(leads.split())
    return Doubt.SOMEONE_ELSE if is_theirs and not meaning.of_others else None


def _names_a_doer(clause: list[str]) -> bool:
    """ "Tom did the laundry" has a subject before its verb and object; "laundry done" has not."""
    first, verb, after = [*clause, "", "", ""][:3]
    is_a_noun = not (
        first in EMPTY_WORDS | VERBS | _NO_SUBJECTS
        or first.endswith(("ly", "ing", "in"))
        or is_past_tense(first)
    )
    return is_a_noun and (is_past_tense(verb) or verb in ("did", "had")) and after in _OBJECTS
