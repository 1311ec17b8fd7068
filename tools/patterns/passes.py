"""One pass in search of patterns. It reads only what is new, and may be cut off anywhere."""

from sqlalchemy import select

from tools.context import Context
from tools.patterns import observations, reconciling, record, store
from tools.patterns.settings import PatternSettings
from tools.patterns.tables import Gist, Pattern, Progress
from tools.workshop import Workshop

# A pattern's vector is made from its wording and this much of its latest evidence. Most have no
# more when they are found, and embedding eight each was half of a first pass over a year.
SUMMED_UP_FROM = 3


def catch_up(ctx: Context) -> bool:
    """From an operation: make the patterns current. False if echoes had no embedder."""
    return not ctx.settings(PatternSettings).enabled or ctx.slowly("patterns", run) is not False


async def run(workshop: Workshop) -> bool:
    """False if there were remarks to compare, and no embedder to do it with."""
    while await workshop.run(observations.read_more):
        pass
    await record.examine(workshop)
    is_whole = True
    # Only with something to embed is numpy loaded.
    if sample := await workshop.run(reconciling.sample):
        from tools.patterns.listening import listen

        is_whole = await listen(workshop, sample)
    if wanting := await workshop.run(_finish):
        from tools.patterns.listening import sum_up

        await sum_up(workshop, wanting)
    return is_whole


def _finish(ctx: Context) -> dict[int, list[str]]:
    """Note the time, and give the texts of each pattern that has no vector yet."""
    ctx.only(Progress).passed_at = ctx.now
    query = select(Pattern).where(Pattern.source != "record", Pattern.state != "rejected")
    wanting = {}
    for pattern in ctx.session.scalars(query.where(Pattern.id.not_in(select(Gist.pattern_id)))):
        latest = store.evidence(ctx, pattern)[-SUMMED_UP_FROM:] if pattern.area == "life" else []
        if texts := list(filter(None, [pattern.text, *(sign.text for sign in latest)])):
            wanting[pattern.id] = texts
    return wanting
