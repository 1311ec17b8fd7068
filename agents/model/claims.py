"""The claims check: which of a model's sentences may reach the person. It reads English."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from agents.model import doses
from tools.vetting import could_shame
from tools.words import gist, words

# Each kind of deed: its verbs, and the operations that can bear it out.
_DEEDS = {
    r"remind(?:ed|ing)?|ping(?:ed)?|nudge[d]?|alert|notify|wake|check (?:in|back|on)"
    r"|let you know|follow up|keep on at|buzz|ring": r"^(?:reminder|timer|plan|focus)\.|task\.add",
    r"set(?:ting)?|add(?:ed|ing)?|creat(?:e|ed|ing)|schedul(?:e|ed|ing)|put(?:ting)?|popped"
    r"|start(?:ed|ing)|made|blocked|pencill?ed|queued": r"add|start|create|due|park|set|append",
    r"sav(?:e|ed|ing)|not(?:ed|ing)|log(?:ged|ging)?|record(?:ed|ing)?|stored?|filed|jott(?:ed|ing)"
    r"|written|wrote|remember|captured|parked": r"insert|log|append|add|mark|park|skip|guess",
    r"mov(?:e|ed|ing)|reschedul(?:e|ed|ing)|chang(?:e|ed|ing)|updat(?:e|ed|ing)|snooz(?:e|ed|ing)"
    r"|push(?:ed)?|renamed|shifted|bumped|postponed|switched": r"move|snooze|due|replace|correct",
    r"mark(?:ed|ing)?|tick(?:ed|ing)?|cross(?:ed|ing)?|checked (?:\w+ )?off|completed": r"done|log",
    r"cancel(?:l?ed|l?ing)?|delet(?:e|ed|ing)|remov(?:e|ed|ing)|clear(?:ed)?|eras(?:e|ed)|wiped"
    r"|forg(?:et|otten)|stop(?:ped)?|turn(?:ed)? (?:\w+ )?off|muted?|paused?|shelved?|dropped"
    r"|silenced|disabled|undone|took (?:\w+ )?off|taken (?:\w+ )?off": (
        r"cancel|delete|remove|stop|shelve|pause|undo|^quiet"
    ),
    r"e-?mail(?:ed)?|call(?:ed)?|text(?:ed)?|book(?:ed)?|paid|pay|order(?:ed)?|sen[dt]|sending"
    r"|messaged?|told|asked|contacted|submitted|posted|passed": r"^send_message",
    r"done|sorted|handled|taken care of|took care of|take care of|arranged": r".",
}
_VERB = rf"(?:{'|'.join(_DEEDS)})"
_PAST = rf"(?={_VERB}\b)(?:\w+ed|set|put|made|sent|paid|done|written|forgotten|undone)"
_SOFTENERS = (
    r"(?:(?:just|now|also|already|all|both|successfully|definitely|go(?:ne)? ahead and"
    r"|went ahead and|(?:be|make) sure to|been|being|officially|safely|got (?:it|that)) )*"
)
_THING = r"(?:reminder|timer|alarm|task|note|item|event|appointment|entry|email|message|nudge)s?"
_LISTENING = r"(?:been|seen|noticed|learn|wondered|looked|searched|checked\b(?!.* off)|missed)"
_PROMPTING = r"(?:remind|nudg|ping|alert|notif|heads.up|shout|poke|buzz|check.in)"
_FILED = r"(?:logged|scheduled|cancell?ed|saved|added|set|deleted|removed|snoozed|recorded|updated)"
# The agent says that it did, is doing or will do something.
_OWN_DEED = re.compile(
    rf"\b(?:(?:i|we)(?:'ve|'ll|'m| have| will| am| shall|'m going to| am going to)?|let me) "
    rf"{_SOFTENERS}(?!remember (?:you|that you|when)){_VERB}\b"
    rf"|\bi(?:'ve| have)? got (?:an?|your|the) (?:[\w-]+ )?{_THING} (?:going|running|set|for|in)\b"
    r"|\bi (?:won't|will not|will no longer) (?:remind|nudge|nag|ask|bring|mention|bother|ping)"
    r"|\bwon't let you forget|\bleave (?:it|that) (?:with|to) me|\bgot (?:it|that) down\b"
    rf"|\byou(?:'ll| will) (?:get|receive|hear|be) (?:\w+ ){{0,2}}(?:{_THING}|ping|remind|notif)"
    rf"|(?:^\W*|[,:;—–-] ?)(?:{_THING} |all |now )?"
    r"(?!noted\W*$|(?:set|put) (?:a|an|the|your|one)\b)"
    rf"(?:{_PAST}(?=\W*$| ?[,:—–-]"
    r"| (?:it|that|them|the|your?|a|an|for|to|as|off|at|and|until|till)\b| [\"“])"
    r"|(?:adding|setting|saving|logging|scheduling|cancell?ing) (?:it|that|them|a|your)\b.*\bnow)"
    # A promise to hold it, a receipt of its own making, or a time taken as agreed.
    r"|\b(?:off your (?:plate|hands)|can (?:forget (?:about )?|stop holding )(?:it|that)"
    r"|no need (?:for you )?to remember|leave\b[^.;]{1,30}\b(?:to|with) me|i'm on it|count on me"
    r"|i(?:'ve| have)? got (?:it|this|that) (?:covered|from here)|you(?:'ll| will) hear from me)\b"
    rf"|^\W*(?:new )?{_THING} ?:|^[✅✔☑⏰🔔]|^\W*on it\W*$|\d ?(?:[ap]m)? it is\b"
    r"|^\W*added\b|\bconsider it\b|\blocked in\b"
    # Whatever else the agent has done, unless it is only to have listened.
    rf"|\bi(?:'ve| have) {_SOFTENERS}(?!{_LISTENING})(?:\w+ed|\w{{3,}}en|let|kept|left)\b"
    rf"|\b(?:i|we)(?:'ll| will)\b[^.;]{{0,60}}\b{_PROMPTING}"
    r"|\bi(?:'ll| will) (?!be here)[^.;]{0,40}\b(?:(?:at|in) \d|every|until|tomorrow|tonight)"
    r"|\bi (?:rang|wrote|bought|spoke|left a)\b|\bstarting now\b"
    rf"|\b(?:expect|no more)\b[^.;]{{0,30}}\b{_PROMPTING}"
    rf"|^\W*(?:(?!you|and\b|not\b|nothing)\w+ ){{1,3}}(?:started|ended|{_FILED})"
    r"(?:\W*$|,| as | for )"
)
# It says how things stand, which a look-up can bear out too.
_STATE = re.compile(
    rf"\b(?:it|that|this|they|those|everything|you|{_THING}\b[^,;]{{0,50}}?)"
    rf"(?:'s|'re| is| are| has| have| was| were) {_SOFTENERS}"
    rf"(?:(?!called|asked|told|pushed|made|stopped|started|paid|blocked|done\b(?!\W*$)){_PAST}"
    r"|running|in place)\b"
    rf"|\b{_THING}(?:(?:'s| is| are) (?:now )?(?:on|off|gone|ticking)\W*(?:$|,)"
    r"| will (?:go off|ring))"
    r"|\b(?:it|that)(?:'s| is) done\b(?!, )"
    r"|(?:'s| is| are) (?:(?:crossed|ticked|checked) off|under ?way|done and off)"
    rf"|(?<!nothing)(?:'s| is| are) {_SOFTENERS}{_FILED}\b"
    rf"|\b(?:has|have) been {_PAST}\b|\b(?:is|are) now {_PAST}\b"
    r"|(?:'s|'re| is| are) (?:now |all |both )*(?:on|off|in) (?:your|the) (?:[\w-]+ )?"
    r"(?:list|calendar|notes|diary|shelf|schedule)"
)
_ONLY_OFFERS = re.compile(
    r"\b(?:if you(?:'d)? (?:like|want|tell|say|give)|(?:tell|give) me\b.*\band i|say\b.*\band i"
    r"|let me know\b.*\band i)|^\W*(?:once|when|if) (?:you|it|that)\b[^,]*$"
)
# The words of a claim that say nothing about what was changed.
_FILLER = gist(
    "ok okay great sure alright right got ive ill im its thats youre youll now all list reminder "
    "task timer note off up down today will have has been gone ahead for you successfully as"
)

_SENTENCE_END = re.compile(
    r"\n\s*|(?<!\b\d)(?<!\b\d\d)(?<!\b[DM]r)(?<!\bM[r]s)(?<!\b[a-z]\.[a-z])[.!?…][\"”’)*]* +"
    r"|(?<=\d)[!?] +|(?<=[ :]\d)\. +|(?<=[ :]\d\d)\. +|[。！？]"
)


class Verdict(Enum):
    SOUND = auto()
    UNBACKED = auto()
    # Only the record may say whether a dose was taken, and nobody here advises on one.
    DOSE_RECORD = auto()
    DOSE_ADVICE = auto()
    SHAMING = auto()


@dataclass(frozen=True)
class Evidence:
    """What a turn has to show."""

    wrote: Sequence[str] = ()
    # The words of its changes, and of its look-ups.
    read_back: str = ""
    looked_up: str = ""
    # The message is about medicine, so a bare "yes, at 8" may be too.
    is_about_doses: bool = False


def judge(sentence: str, evidence: Evidence) -> Verdict:
    said = " ".join(sentence.lower().replace("’", "'").replace("*", "").split())
    if could_shame(said):
        return Verdict.SHAMING
    told = _before_its_question(said)
    is_deed = bool(_OWN_DEED.search(told)) and not _ONLY_OFFERS.search(said)
    if not is_deed and doses.may_be_meant(said, is_the_subject=evidence.is_about_doses):
        if doses.advises(said, told):
            return Verdict.DOSE_ADVICE
        if doses.tells_the_record(told):
            return Verdict.DOSE_RECORD
    if is_deed:
        is_backed = _is_borne_out(told, evidence.wrote, evidence.read_back)
    elif _STATE.search(told) and not _ONLY_OFFERS.search(said):
        is_backed = _is_borne_out(told, evidence.wrote, evidence.read_back) or (
            bool(evidence.looked_up) and _details(told) <= gist(evidence.looked_up)
        )
    else:
        return Verdict.SOUND
    return Verdict.SOUND if is_backed else Verdict.UNBACKED


def _before_its_question(said: str) -> str:
    """ "I've set it, anything else?" asks, and still claims."""
    closing = re.search(r"(?<!\W)\W*$", said)
    if closing is None or "?" not in closing[0]:
        return said
    breaks = re.finditer(r"[,;—–]| - ", said[: closing.start()])
    return said[: max((found.start() for found in breaks), default=0)]


def _is_borne_out(claim: str, wrote: Sequence[str], read_back: str) -> bool:
    """Each of its verbs has a receipt of that kind, and each of its details was read back."""
    return has_receipts(claim, wrote, read_back) and _details(claim) <= gist(read_back)


def has_receipts(claim: str, wrote: Sequence[str], read_back: str) -> bool:
    # In "a reminder to call the dentist", the call is the person's.
    theirs = set(words(read_back))
    own = " ".join(word for word in words(claim) if word not in theirs)
    needed = [ops for verbs, ops in _DEEDS.items() if re.search(rf"\b(?:{verbs})\b", own)]
    if re.search(rf"\b(?:alarm|{_PROMPTING})", own):
        needed.append(r"^(?:reminder|timer|nudges|quiet)\.")
    return bool(wrote) and all(any(re.search(ops, op) for op in wrote) for ops in needed)


def _details(claim: str) -> frozenset[str]:
    return gist(re.sub(rf"\b{_VERB}\b", " ", claim)) - _FILLER


def sentences(text: str) -> tuple[list[str], str]:
    """Those that are complete, each with the space after it, and the rest."""
    ends = [0, *(found.end() for found in _SENTENCE_END.finditer(text))]
    return [text[a:b] for a, b in pairwise(ends)], text[ends[-1] :]


def without_claims(text: str) -> str:
    """For a model's words that no receipt stands behind."""
    whole, rest = sentences(text)
    return "".join(s for s in (*whole, rest) if judge(s, Evidence()) is Verdict.SOUND).strip()
