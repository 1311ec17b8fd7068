"""Spots a reminder about medication, and names it without naming the drug."""

import re
from datetime import datetime

from tools.words import words

_GENERAL = frozenset(
    [
        "med",
        "meds",
        "medication",
        "medications",
        "medicine",
        "pill",
        "pills",
        "tablet",
        "tablets",
        "dose",
        "capsule",
        "capsules",
        "inhaler",
        "injection",
        "patch",
        "prescription",
        "refill",
        "antibiotic",
        "antibiotics",
        "antidepressant",
        "antidepressants",
    ]
)
# Those that people with ADHD commonly take, where no ending below gives them away.
_NAMES = frozenset(
    [
        "adderall",
        "addy",
        "vyvanse",
        "elvanse",
        "tyvense",
        "ritalin",
        "concerta",
        "medikinet",
        "equasym",
        "xaggitin",
        "delmosart",
        "focalin",
        "amfexa",
        "dexedrine",
        "dex",
        "dexies",
        "mydayis",
        "azstarys",
        "jornay",
        "daytrana",
        "strattera",
        "intuniv",
        "qelbree",
        "wellbutrin",
        "bupropion",
        "zoloft",
        "prozac",
        "lexapro",
        "celexa",
        "effexor",
        "cymbalta",
        "paxil",
        "xanax",
        "valium",
        "ativan",
        "klonopin",
        "lithium",
        "lamictal",
        "seroquel",
        "abilify",
        "ambien",
        "zopiclone",
        "zolpidem",
        "trazodone",
        "melatonin",
        "insulin",
        "ozempic",
        "wegovy",
        "mounjaro",
        "hrt",
        "estrogen",
        "oestrogen",
        "testosterone",
        "truvada",
        "modafinil",
        "gabapentin",
        "pregabalin",
        "warfarin",
        "methadone",
        "suboxone",
        "naltrexone",
        "buspirone",
    ]
)
# The stems that generic drug names are built from, and a strength such as "20mg".
_DRUG = re.compile(
    r"\w{2,}(?:phenidate|amine|oxetine|traline|opram|faxine|facine|onidine|azepam|azolam|apine|"
    r"triptyline|trigine|prazole|olol|pril|sartan|statin|formin|cillin|mycin|cycline|thyroxine|"
    r"adiol|glutide|idone)|\d*(?:mg|mcg)"
)
_ERRANDS = frozenset(
    [
        "pick",
        "collect",
        "order",
        "reorder",
        "refill",
        "renew",
        "buy",
        "get",
        "call",
        "ring",
        "ask",
        "book",
    ]
)


def is_about_medication(text: str) -> bool:
    return any(
        word in _GENERAL or word in _NAMES or (_DRUG.fullmatch(word) and word != "examine")
        for word in words(text)
    )


def discreetly(text: str, local: datetime) -> str:
    """The text as it may stand where others can see it."""
    if not is_about_medication(text):
        return text
    if _ERRANDS.intersection(words(text)):
        return "a pharmacy errand"
    part = (
        "morning" if 4 <= local.hour < 12 else "afternoon" if 12 <= local.hour < 17 else "evening"
    )
    return f"your {part} dose"
