"""Spots a reminder about medication, and names it without naming the drug."""

import re
from datetime import datetime, time
from functools import lru_cache

from tools.words import VERBS, is_typo_of, words

_GENERAL = frozenset(
    "med meds medication medications medicine pill pills tablet tablets dose capsule "
    "capsules inhaler injection patch prescription refill antibiotic antibiotics "
    "antidepressant antidepressants".split()
)
# Those that people with ADHD commonly take, where no ending below gives them away.
_NAMES = frozenset(
    "adderall addy vyvanse elvanse tyvense ritalin concerta medikinet equasym xaggitin "
    "delmosart focalin amfexa dexedrine dex dexies mydayis azstarys jornay daytrana "
    "strattera intuniv qelbree wellbutrin bupropion zoloft prozac lexapro celexa effexor "
    "cymbalta paxil xanax valium ativan klonopin lithium lamictal seroquel abilify ambien "
    "zopiclone zolpidem trazodone melatonin insulin ozempic wegovy mounjaro hrt estrogen "
    "oestrogen testosterone truvada modafinil gabapentin pregabalin warfarin methadone "
    "suboxone naltrexone buspirone".split()
)
# The stems that generic drug names are built from.
_DRUG = re.compile(
    r"\w{2,}(?:phenidate|amine|oxetine|traline|opram|faxine|facine|onidine|azepam|azolam|apine|"
    r"triptyline|trigine|prazole|olol|pril|sartan|statin|formin|cillin|mycin|cycline|thyroxine|"
    r"adiol|glutide|idone)"
)
_ERRANDS = frozenset("pick collect order reorder refill renew buy get call ring ask book".split())
_NOT_DRUGS = frozenset({"examine", "reexamine", "dopamine", "histamine"})
# Bought off the shelf and taken now and then, so never what a plain "my meds" means.
OFF_THE_SHELF = frozenset(
    {"ibuprofen", "paracetamol", "tylenol", "advil", "aspirin", "naproxen", "nurofen"}
    | {"painkiller", "antihistamine", "cetirizine", "magnesium", "vitamin", "supplement"}
)
_SAME_DRUG = {"addy": "adderall", "dexies": "dex", "multivitamin": "vitamin"}
_STRENGTH = re.compile(r"[\d.]*(?:mg|mcg)")
_TAKING = frozenset({"take", "taking", "have", "use", "inject", "swallow", "apply"})
# With one of these, the medicine is being carried or fetched, or is someone else's.
_NOT_A_DOSE = re.compile(
    r"\b(?:prescription|refill|pharmacy|chemist|doctor|appointment|review|charger?|give|his|her"
    r"|their|(?:dog|cat|kid|son|daughter|mum|mom|dad|wife|husband|partner)s?|with (?:me|you)"
    r"|to (?:work|school|the)|out of|in(?:to)? (?:my|the) bag|patch (?:the|notes|up))\b"
)


def is_about_medication(text: str) -> bool:
    return any(
        word in _GENERAL or _STRENGTH.fullmatch(word) or _prescribed(word) for word in words(text)
    )


@lru_cache(maxsize=1_000)
def is_dose(text: str) -> bool:
    """Whether a reminder in these words is for the person to take their own medicine."""
    said = words(text)
    if not (is_about_medication(text) or names_in(text)) or _NOT_A_DOSE.search(" ".join(said)):
        return False
    is_done = said[0] == "do" and said[-1] in ("injection", "inhaler")
    return is_done or bool(_TAKING.intersection(said)) or not (VERBS | _ERRANDS).intersection(said)


def names_in(text: str) -> list[str]:
    """The medicines that it names, each in its usual spelling."""
    return list(dict.fromkeys(filter(None, map(drug_named, words(text)))))


def drug_named(word: str) -> str | None:
    shelf = _SAME_DRUG.get(word.removesuffix("s"), word.removesuffix("s"))
    return shelf if shelf in OFF_THE_SHELF else _prescribed(word)


@lru_cache(maxsize=5_000)
def _prescribed(word: str) -> str | None:
    if word in _NAMES or (_DRUG.fullmatch(word) and word not in _NOT_DRUGS):
        return _SAME_DRUG.get(word, word)
    # In a shorter name, one slip makes an ordinary word.
    return next((name for name in sorted(_NAMES) if len(name) > 6 and is_typo_of(word, name)), None)


def part_of_day(local: datetime | time) -> str:
    hour = local.hour
    return "morning" if 4 <= hour < 12 else "afternoon" if 12 <= hour < 17 else "evening"


def discreetly(text: str, local: datetime) -> str:
    """The text as it may stand where others can see it."""
    if not is_about_medication(text):
        return text
    if _ERRANDS.intersection(words(text)):
        return "a pharmacy errand"
    return f"your {part_of_day(local)} dose"
