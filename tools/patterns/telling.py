"""Decides whether a message tells of the person's life, and so may be part of a pattern.

It goes by the words first. What the turn made of them counts only for a short message, since a
telling of a habit may well have been taken for a log, a request or a moan.
"""

import re
from collections.abc import Collection

from tools.words import VERBS, gist, words

# Longer than this, it is something pasted, and about many things at once.
MAX_WORDS = 120
# "Took my meds with breakfast" and "energy is about 3 today" are no longer than this.
ROUTINE_WORDS = 7

_FILLERS = r"(?:(?:ok|okay|so|oh|and|also|ugh|hey|hi|um|right|now|just|actually|pattern) )*"
_ASKS = re.compile(
    _FILLERS + r"(?:please|pls|lets|(?:can|could|would|will) (?:you|u)|i(?:d like| want| need) you"
    r"|(?:remind|nudge|ping|wake|help|tell|give|show|ask|nag) me|dont let me|keep on at me)\b"
)
_COMMANDS = VERBS | frozenset(
    "show mark snooze remind timer undo forget erase search shelve tick cross note skip pause"
    " resume break push bump postpone mute convert define explain summarise summarize play".split()
)
# These open a telling as often as a command: "put off the call", "work was awful".
_EITHER = frozenset(
    "put set read cut let work back phone sleep water answer text email call walk run drink"
    " exercise study research practice shower meet talk go get check feed paint file report plan"
    " invoice bill order message mail lock clean dry top test review draft design post".split()
)
_OBJECTS = frozenset("a an the my me it that this up all".split())
_COPULAS = frozenset("is are was were has had says said".split())
_OF_ONESELF = frozenset("i im ive id myself again".split())
_QUESTION = re.compile(
    _FILLERS + r"(?:(?:what|where|when|who|how)s? (?!i |im |a )|which |any |(?:is|are|does) "
    r"|(?:do|did|can|could|should|will|would|have|am|was) (?:i|we|you|it|there) )"
)
_RECURS = re.compile(
    r"\b(?:again|always|(?:keep|kept|keeps) \w+ing|every (?:single )?time|whenever|as usual|never"
    r"|another|tend to|constantly|(?:second|third|fourth|fifth) (?:time|day|night)|why (?:do|am"
    r"|cant|did) i)\b"
)
_PLEASANTRIES = gist(
    "good morning afternoon evening night goodnight hello hi hey there thanks thank much lot "
    "cheers ok okay yes no bye see later tomorrow today great cool nice perfect helps helped "
    "lol haha got sounds all everyone pattern back bed heading signing day"
)
# A short message that was taken for one of these is still about how life is going.
_TROUBLES = ("care.skip", "vent", "stuck", "overwhelm", "task.breakdown", "note.add", "recall")
# Talk about patterns, or about what is held, must not become evidence in its turn.
_ABOUT_PATTERN = ("pattern.", "erase", "held")
_ERRANDS = re.compile(
    rf"^{_FILLERS}(?:i )?(?:also )?(?:need to|have to|gotta|got to|must) "
    r"|\b(?:remind|nudge|ping) me (?:to|about|at|in|on|tomorrow)\b"
)


def is_observation(text: str, intents: Collection[str], *, was_handled: bool = True) -> bool:
    """`intents` are what the turn took it to mean, or only guessed, if it wasn't handled."""
    said = words(text)
    line = " ".join(said)
    if len(said) > MAX_WORDS or len(gist(text) - _PLEASANTRIES) < 2 or _ASKS.match(line):
        return False
    if _is_command(line) or any(each.startswith(_ABOUT_PATTERN) for each in intents):
        return False
    if _RECURS.search(line) and not (_QUESTION.match(line) and len(said) <= ROUTINE_WORDS):
        return True
    if _QUESTION.match(line) or _ERRANDS.search(line):
        return False
    is_routine = bool(intents) and not any(each.startswith(_TROUBLES) for each in intents)
    return not (was_handled and is_routine and len(said) <= ROUTINE_WORDS)


def _is_command(line: str) -> bool:
    first, *rest = re.sub(f"^{_FILLERS}", "", line).split()
    has_object = not _OBJECTS.isdisjoint(rest[:1])
    # "Open plan offices are awful" only looks like one.
    if first not in _COMMANDS or (not has_object and not _COPULAS.isdisjoint(rest[:3])):
        return False
    if first in _EITHER:
        return has_object and len(rest) < ROUTINE_WORDS and _OF_ONESELF.isdisjoint(rest)
    return True
