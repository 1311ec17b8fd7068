"""Spots talk of medicine, the person's own among it, which no list of common ones may have."""

import re

from sqlalchemy import select

from tools.caching import cached
from tools.context import Context
from tools.meds.mention import names_on_record
from tools.reminders.medication import is_about_medication, names_in
from tools.reminders.tables import Reminder
from tools.words import VERBS, words

# "take zorblax 20mg", "20 mg of zorblax". A shorter word there is seldom a name.
_BESIDE_A_STRENGTH = re.compile(
    r"\b([a-z]{6,}),? \(?[\d.]+ ?mc?g\b|(?<![a-z]{6} )\b[\d.]+ ?mc?g (?:of )?(?:my )?([a-z]{6,})"
)
_NO_NAMES = frozenset(
    "morning afternoon evening bedtime second another before around breakfast dinner".split()
)


def mentions_medicine(text: str) -> bool:
    return is_about_medication(text) or bool(names_in(text))


def tells_of_medicine(ctx: Context, text: str) -> bool:
    return mentions_medicine(text) or not _own_names(ctx).isdisjoint(words(text))


@cached
def _own_names(ctx: Context) -> frozenset[str]:
    """Those on record, and those that a reminder gives with a strength."""
    dosed = select(Reminder.text).where(Reminder.text.regexp_match(r"(?i)\d ?mc?g\b"))
    found = _BESIDE_A_STRENGTH.findall("\n".join(ctx.session.scalars(dosed)).lower())
    beside = {before or after for before, after in found} - _NO_NAMES - VERBS
    return names_on_record(ctx) | beside
