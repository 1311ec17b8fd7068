"""What the classifiers see of a message's words."""

from collections.abc import Sequence
from itertools import pairwise

from tools.words import VERBS, is_past_tense, stem

# Words of a kind count as one, so that an example with "friday" teaches "monday" too.
_KINDS = {
    "<day>": "monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur "
    "thurs fri tomorrow tmrw tmr tonight weekend",
    "<month>": "january february march april june july august september october november "
    "december jan feb mar apr jun jul aug sep sept oct nov dec",
    "<number>": "two three four five six seven eight nine ten eleven twelve fifteen twenty "
    "thirty forty fifty sixty ninety hundred thousand",
    "<unit>": "second seconds sec secs minute minutes min mins hour hours hr hrs",
    "<not>": "not never didnt havent hasnt isnt wasnt arent hadnt",
    "<they>": "he she they hes shes theyre theyve his their",
    "<kin>": "mum mom mother dad father sister brother son daughter wife husband partner friend "
    "boyfriend girlfriend bf gf kid kids roommate flatmate coworker colleague nan gran grandma "
    "grandad grandpa aunt uncle niece nephew cousin",
    "<meds>": "meds med medication medications medicine pill pills tablet tablets dose vyvanse "
    "adderall ritalin concerta elvanse methylphenidate atomoxetine strattera sertraline "
    "wellbutrin dex dexamfetamine guanfacine focalin medikinet",
}
_KIND_OF = {word: kind for kind, listed in _KINDS.items() for word in listed.split()}
KIN = _KINDS["<kin>"].split()
# Marks a word as it was typed, beside its stem or kind.
EXACT = "="


def of_message(said: Sequence[str], *, asks: bool) -> list[str]:
    terms = ["^", *map(_term, said), "$"]
    shapes = ["^", *map(shape, said), "$"]
    return [
        *terms[1:-1],
        *(EXACT + word for word in said if word.isalpha()),
        *map(" ".join, pairwise(terms)),
        *(f"{a} ~{b}" for a, b in zip(terms, shapes[1:], strict=False) if b in ("past", "verb")),
        *(f"~{a} {b}" for a, b in zip(shapes, terms[1:], strict=False) if a in ("past", "verb")),
        *(["?"] if asks else []),
    ]


def of_word(said: Sequence[str], at: int, meaning: str) -> list[str]:
    """For telling whether this word belongs in the meaning's slot."""

    def term(offset: int) -> str:
        place = at + offset
        return "^" if place < 0 else "$" if place >= len(said) else _term(said[place])

    near = [f"{offset}:{term(offset)}" for offset in (-2, -1, 0, 1, 2)]
    near += [f"<{term(-1)} {term(0)}", f">{term(0)} {term(1)}", f"~{shape(said[at])}"]
    near += [f"~>{term(0)} {shape(word)}" for word in said[at + 1 : at + 2]]
    near += [f"~<{term(-1)} {shape(said[at])}"]
    # Which side of "list" or "remind" a word is on says more than its neighbours do.
    far = [f"after {_term(word)}" for word in said[max(at - 6, 0) : at]]
    far += [f"before {_term(word)}" for word in said[at + 1 : at + 7]]
    return [meaning, *near, *(f"{meaning} {name}" for name in (*near, *far))]


def shape(word: str) -> str:
    if is_past_tense(word):
        return "past"
    return "verb" if word in VERBS else "ing" if word.endswith("ing") else "other"


def is_a_quantity(word: str) -> bool:
    return _term(word) in ("<day>", "<month>", "<number>", "<unit>", "<clock>", "<nth>")


def _term(word: str) -> str:
    if word[0].isdigit():
        ending = word.lstrip("0123456789:.,/")
        is_clock = ending in ("am", "pm") or ":" in word
        return (
            "<clock>" if is_clock else "<nth>" if ending in ("st", "nd", "rd", "th") else "<number>"
        )
    return _KIND_OF.get(word) or stem(word)
