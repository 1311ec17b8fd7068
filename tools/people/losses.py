"""Who has died. It is read afresh from the person's words, so it follows undo and erasing."""

import re

from sqlalchemy import select

from memory.archive.store import NOTE, PERSON, Filter
from memory.messages import History
from tools.caching import cached
from tools.context import Context
from tools.people import circle, names
from tools.people.circle import Known
from tools.people.statements import MAX_CHARS, REMEMBRANCE
from tools.people.tables import YearlyDate
from tools.people.threads import MOST_READ

# Only a time, a cause or a new clause may follow, so "died laughing" is no death.
_DEATH = re.compile(
    r"(?:^|[,.;!] )(?P<who>(?:[\w'’-]+ ){0,3}?[\w'’-]+?) (?:has |just |sadly |suddenly )*"
    r"(?:died|passed away)(?:$|[,.;!]| (?:on|in|at|last|this|yesterday|today|recently|suddenly"
    r"|and|of(?! laugh| embarr| shame| bore)|(?:\w+ ){1,4}ago)\b)",
    re.IGNORECASE,
)


def told_in(ctx: Context, text: str) -> str:
    """The words for whoever has died, or none. "The battery died" names nobody."""
    found = _DEATH.search(text) if len(text) <= MAX_CHARS and "?" not in text else None
    who = found["who"] if found else ""
    kin = names.read(who)
    return who if who and ((kin and kin.relation) or circle.matching(ctx, who)) else ""


def surely(ctx: Context, who: str) -> Known | None:
    """ "My friend" may be one whom Pattern has never heard of."""
    rivals, kin = circle.matching(ctx, who), names.read(who, any_relation=True)
    if len(rivals) != 1:
        return None
    is_vague = kin and not kin.name and rivals[0].name and not names.is_sole(kin.relation)
    return None if is_vague else rivals[0]


@cached
def gone(ctx: Context) -> set[int]:
    keys = ["died", "passed"]
    said = ctx.archive.with_words(keys, Filter(kind=NOTE, author=PERSON), MOST_READ)
    said += History(ctx.session).with_words(keys, Filter(), MOST_READ)
    named = (surely(ctx, who) for entry in said if (who := told_in(ctx, entry.text)))
    marked = ctx.session.scalars(select(YearlyDate.person_id).filter_by(what=REMEMBRANCE))
    return {*(one.id for one in named if one), *filter(None, marked)}


def is_in_memory(ctx: Context, yearly: YearlyDate) -> bool:
    return yearly.what == REMEMBRANCE or yearly.person_id in gone(ctx)
