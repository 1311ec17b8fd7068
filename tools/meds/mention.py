"""Takes apart the words for a dose: "20mg of my morning ritalin"."""

import re
from dataclasses import dataclass
from datetime import time

from sqlalchemy import select

from tools.caching import cached
from tools.context import Context
from tools.meds.tables import Medicine
from tools.reminders.medication import OFF_THE_SHELF, drug_named, part_of_day
from tools.reply import series
from tools.words import is_typo_of, words

# No way of naming a dose is longer.
MAX_WORDS = 12

_SEVERAL = frozenset(
    {"meds", "medz", "medication", "medications", "medicine", "medicines", "pills", "tablets"}
    | {"capsules", "doses", "stimulants", "stims", "antidepressants", "antibiotics"}
)
_ONE = frozenset(
    {"med", "pill", "tablet", "capsule", "dose", "booster", "stimulant", "antidepressant"}
    | {"antibiotic", "inhaler", "injection", "patch"}
)
_PARTS = {"am": "morning", "lunch": "afternoon", "lunchtime": "afternoon"} | {
    "midday": "afternoon",
    "booster": "afternoon",
    **dict.fromkeys(["night", "nighttime", "bedtime", "tonights", "nightly"], "evening"),
    **{part + s: part for part in ("morning", "afternoon", "evening") for s in ("", "s")},
}
_FURTHER = frozenset({"second", "2nd", "third", "3rd", "another"})
_AROUND = frozenset(
    {"my", "the", "a", "an", "of", "and", "&", "all", "both", "this", "todays", "usual", "daily"}
    | {
        "regular",
        "next",
        "first",
        "last",
        "adhd",
        "some",
        "any",
        "xr",
        "ir",
        "xl",
        "er",
        "damn",
        "stupid",
    }
    | {"fucking", "silly", "little", "brain", "d", "c", "b12", "prn", "sleeping", "anxiety"}
)
_AMOUNT = re.compile(r"\d{1,4}(?:\.\d+)?(?:mg|mcg|ml)?|mg|mcg|ml|half|one|two|three")
_HOUR = re.compile(r"(\d{1,2})(?::\d\d)?([ap])m")
_STRENGTH = re.compile(r"\d ?(?:mg|mcg)\b")


@dataclass(frozen=True)
class Mention:
    # Empty where they only said "meds".
    names: tuple[str, ...] = ()
    amount: str = ""
    # "morning", "afternoon" or "evening".
    part: str | None = None
    # "Meds" may cover several medicines, as "my pill" can't.
    is_plural: bool = False
    # "My second dose", "another one".
    is_further: bool = False

    @property
    def label(self) -> str:
        return series(self.names) or "meds"

    def could_be(self, name: str) -> bool:
        """Whether this may be the medicine of that name, where either side may be plain "meds"."""
        return any(
            mine == name or ("" in (mine, name) and (mine or name) not in OFF_THE_SHELF)
            for mine in self.names or ("",)
        )


def mention(ctx: Context, text: str) -> Mention | None:
    """None unless every word belongs: "his meds" and "my meds to work" are no dose of theirs."""
    said = words(text)
    if len(said) > MAX_WORDS:
        return None
    names: list[str] = []
    part = next((_PARTS[word] for word in said if word in _PARTS), None)
    amount, forms, strange = [], [], []
    for word in said:
        if _AMOUNT.fullmatch(word):
            amount.append(word)
        elif hour := _HOUR.fullmatch(word):
            part = part_of_day(time(int(hour[1]) % 12 + 12 * (hour[2] == "p")))
        elif word in _SEVERAL or word in _ONE or is_typo_of(word, "medication"):
            forms.append(word)
        elif word in _AROUND or word in _PARTS or word in _FURTHER:
            continue
        elif name := drug_named(word) or (word in names_on_record(ctx) and word):
            names.append(name)
        else:
            strange.append(word)
    has_strength = bool(_STRENGTH.search(" ".join(amount)))
    # Beside a strength, one unknown word is the name of the medicine.
    if has_strength and len(strange) == 1 and not names and len(strange[0]) > 5:
        names, strange = strange, []
    if strange or not (names or forms or has_strength):
        return None
    return Mention(
        names=tuple(dict.fromkeys(names)),
        amount=" ".join(amount),
        part=part,
        is_plural=not _SEVERAL.isdisjoint(forms),
        is_further=not _FURTHER.isdisjoint(said),
    )


@cached
def names_on_record(ctx: Context) -> frozenset[str]:
    return frozenset(ctx.session.scalars(select(Medicine.name)))
