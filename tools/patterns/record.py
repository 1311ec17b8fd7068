"""Finds patterns in what the person has logged, and withdraws those that no longer hold."""

import asyncio
from datetime import timedelta
from functools import partial

from sqlalchemy import select

from tools.context import Context
from tools.patterns import daily, doing, store
from tools.patterns.settings import PatternSettings
from tools.patterns.store import Finding, Sign
from tools.patterns.study import Contrast, Study, standing_out
from tools.patterns.tables import Pattern
from tools.workshop import Workshop

# Twelve of each weekday, and recent enough to follow a new job.
LOOK_BACK = timedelta(weeks=12)
MOST_EVIDENCE = 12


def studies(ctx: Context) -> list[Study]:
    since = ctx.now - LOOK_BACK
    return [*daily.studies(ctx, since), *doing.studies(ctx, since)]


async def examine(workshop: Workshop) -> None:
    def gather(ctx: Context) -> tuple[list[Study], float, set[str]]:
        known = {pattern.key or "" for pattern in _patterns(ctx)}
        return studies(ctx), ctx.settings(PatternSettings).chance, known

    asked, chance, known = await workshop.run(gather, commit=False)
    found = await asyncio.to_thread(standing_out, asked, chance, known)
    if found or known:
        await workshop.run(partial(_keep, found))


def _keep(found: list[tuple[Study, Contrast]], ctx: Context) -> None:
    held = {store.suggest(ctx, _finding(*each)) for each in found}
    for pattern in _patterns(ctx):
        # One that the person has judged is theirs. It fades instead.
        if pattern not in held and not pattern.judged_at:
            store.remove(ctx, pattern)


def _finding(study: Study, contrast: Contrast) -> Finding:
    telling = [c for c in contrast.cases if contrast.sign * (c.value - contrast.outside) > 0]
    return Finding(
        source="record",
        key=study.key(contrast.group, contrast.sign),
        category=study.category,
        text=study.word(contrast),
        strength=contrast.strength,
        evidence=[Sign(case.text, case.at, case.place) for case in telling[-MOST_EVIDENCE:]],
        tags=study.tags or (contrast.group,),
    )


def _patterns(ctx: Context) -> list[Pattern]:
    return list(ctx.session.scalars(select(Pattern).filter_by(source="record")))
