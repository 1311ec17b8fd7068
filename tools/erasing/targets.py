"""What a request to erase is aimed at: some words, some things, a block or the safety plan."""

import re
from dataclasses import dataclass

from tools.blocks.names import called, spoken
from tools.blocks.searching import ref_of
from tools.erasing.matching import NOTHING, Finder, any_of, whole
from tools.operation import Refusal
from tools.words import EMPTY_WORDS, words

# A name or a phrase. Anything longer is a note, which can be erased as one.
MAX_CHARS = 200

TOO_COMMON = (
    "That's so common that nearly everything would go, so nothing is erased. "
    "Try a name, or a rarer word."
)

_ALL_OF_IT = (
    "I erase one subject at a time, as in “erase everything about Sam”, so nothing is erased. "
    "To erase it all, run `pattern forget --everything` in a terminal."
)

_EVERYTHING = frozenset(["everything", "anything", "all", "me", "myself", "my", "data"])
_ARTICLE = re.compile(r"(?:my|our|the|that|this|an?) ", re.IGNORECASE)
_AROUND = " \"'“”‘’.,;:!?"


@dataclass(frozen=True)
class Target:
    # Whatever holds these goes.
    words: Finder = NOTHING
    # How the conversation speaks of what goes. Only the conversation is searched for it.
    mentions: Finder = NOTHING
    # Things such as "note:12".
    refs: frozenset[str] = frozenset()
    label: str | None = None
    is_safety_plan: bool = False


def for_words(typed: str) -> Target:
    text = " ".join(typed.split()).strip(_AROUND)
    if len(text) > MAX_CHARS:
        raise Refusal("That's too long to look for, so nothing is erased. Try a few of its words.")
    said = words(text)
    if said and set(said) <= _EVERYTHING:
        raise Refusal(_ALL_OF_IT)
    is_a_mark = text.isascii() and sum(map(str.isalnum, text)) < 2
    if is_a_mark or (said and set(said) <= EMPTY_WORDS | _EVERYTHING):
        raise Refusal(TOO_COMMON)
    # "My landlord" is also "the landlord".
    article = _ARTICLE.match(text)
    return for_words(text[article.end() :]) if article else Target(words=whole(text))


def for_block(label: str) -> Target:
    name = re.escape(spoken(label))
    # As a request names it, as a reply does, as a heading, and as a result or an argument.
    forms = [re.escape(called(label)), f"^{name}(?: \\(|:)", f"\\A{re.escape(label)}\\Z"]
    mentions = any_of([whole(f"{label} block"), *map(re.compile, forms)])
    return Target(mentions=mentions, refs=frozenset([str(ref_of(label))]), label=label)


def for_safety_plan(plan: str | None) -> Target:
    quoted = [re.compile(re.escape(plan))] if plan else []
    return Target(mentions=any_of([whole("safety plan"), *quoted]), is_safety_plan=True)
