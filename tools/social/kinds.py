"""Tells a social plan by its title, and says what its kind costs before anything is learned."""

import re
from dataclasses import dataclass
from functools import lru_cache

from tools.people import names
from tools.words import VERBS, words

# In steps of energy on the scale of 1 to 5. They are guesses, and weigh as one report each.
LIGHT, ORDINARY, HEAVY = 0.5, 1.0, 1.5


@dataclass(frozen=True)
class Kind:
    # Completes "after …".
    name: str
    cost: float
    # The words end the title, or come before "with" or "at": not "party supplies".
    said: str
    # Alone, these words may be a plain meal or a walk.
    needs_company: bool = False


_KINDS = (
    Kind(
        "big gatherings",
        HEAVY,
        r"(?<!third )party|wedding|reunion|festival|funeral|gala|housewarming|gathering|night out"
        r"|(?:hen|stag|work|leaving|christmas) do|(?:baby|bridal) shower|bbq|barbecue",
    ),
    Kind(
        "work socials",
        HEAVY,
        r"networking(?: \w+)?|conference|meetup|mixer|offsite|away day|social",
    ),
    Kind(
        "evenings out",
        ORDINARY,
        r"drinks|pub|(?:date|games?|quiz|movie|film|girls|boys) night|quiz|book club|karaoke|gig"
        r"|concert|get[- ]together|hang ?out|hanging out|happy hour|board games|play ?date",
    ),
    Kind("meals with others", ORDINARY, r"dinner|supper|brunch|picnic|meal", needs_company=True),
    Kind(
        "outings",
        ORDINARY,
        r"date|cinema|movies?|theat(?:re|er)|bowling|beers?",
        needs_company=True,
    ),
    Kind("coffees and lunches", LIGHT, r"coffee|lunch|breakfast|tea|walk", needs_company=True),
)
_VISITS = Kind(
    "visits", ORDINARY, r"(?:see(?:ing)?|visit(?:ing)?) (.+)|(.+) (?:visiting|coming over)"
)
_ENDS = r"(?=\s*$|\s*[^\w\s'’-]|\s+(?:with|w|at|in|for|and|-|\d+)\b|\s+-)"
_COMPANY = re.compile(
    r"\b(?:with|w/)\s*(?!(?:my |the )?(?:meds|pills|food|dog|milk)\b)\w|\bat (?:my )?\w+['’]s\b"
    r"|\b(?:family|birthday|team|friends|meet|meeting)\b",
    re.IGNORECASE,
)
# "A gift for the party" is a job.
_ABOUT_IT = re.compile(r"\b(?:for|about|before|after|re) (?:the|my|\w+['’]s)\b", re.IGNORECASE)
_GOING = frozenset("meet go attend hang see visit walk join grab get".split())


@lru_cache(maxsize=5_000)
def kind_of(title: str) -> Kind | None:
    opening = "".join(words(title)[:1])
    if opening in VERBS - _GOING and not title.lower().startswith("book club"):
        return None
    has_company = bool(_COMPANY.search(title))
    for kind in _KINDS:
        found = re.search(rf"\b(?:{kind.said}){_ENDS}", title, re.IGNORECASE)
        is_a_job = found and _ABOUT_IT.search(title[: found.start()])
        needs_company = kind.needs_company or opening in ("get", "grab")
        if found and not is_a_job and (has_company or not needs_company):
            return kind
    visit = re.fullmatch(_VISITS.said, title, re.IGNORECASE)
    typed = (visit[1] or visit[2]) if visit else ""
    who = names.read(typed)
    is_family = typed.lower().removeprefix("my ") in ("parents", "family", "friends", "in-laws")
    is_a_friend = who and (who.relation or (typed.istitle() and not typed.startswith("Dr")))
    return _VISITS if is_family or is_a_friend else None
