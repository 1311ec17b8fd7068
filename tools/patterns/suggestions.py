"""Which patterns bear on a task, and when the best of them is worth a word."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from sqlalchemy import select

from memory.archive.store import Embedding
from tools import signals
from tools.attention.state import is_bad_week
from tools.context import Context
from tools.patterns import showing, store, themes
from tools.patterns.daily import HOURS
from tools.patterns.days import DAY_KINDS
from tools.patterns.doing import BIG, STEPS
from tools.patterns.settings import PatternSettings
from tools.patterns.tables import Area, Gist, Pattern
from tools.tasks.kinds import USUAL_EFFORT, effort_of, kind_of
from tools.words import VERB_STEMS, gist
from tools.workshop import Workshop

# A pattern about this very kind of task ranks with a close match of meaning.
SAME_KIND = 0.6
# Confirming lifts a pattern over a somewhat closer one that is only suggested.
CONFIRMED_BONUS = 0.25
# A suggestion is mentioned unconfirmed only from here: four close tellings, or one chance in 1,000.
SURE_ENOUGH = 0.6
# Each text that is embedded starts the turn again, so the rest of a brain dump goes by its words.
MOST_EMBEDDED = 3
# A task is never kept waiting longer for its meaning. Loading the default embedder takes 0.25.
PATIENCE_SECONDS = 1.0

_ANY = select(Pattern.id).filter_by(area="life").limit(1)
_OPENING = "From your patterns:"
_FINDER_WORDS = gist("something keeps coming tend tends longer other days than against")


@dataclass(frozen=True)
class Relevant:
    pattern: Pattern
    relevance: float


def relevant(
    ctx: Context,
    text: str,
    *,
    area: Area = "life",
    categories: Collection[str] = (),
    tags: Collection[str] = (),
) -> list[Relevant]:
    """The best first. `tags` name what else is true of the occasion, such as its weekday."""
    settings = ctx.settings(PatternSettings)
    patterns = store.ranked(ctx, area, categories=categories) if settings.enabled else []
    if not patterns:
        return []
    close = _close_in_meaning(ctx, text, patterns)
    tags = {*tags, kind_of(text), *[BIG] * (effort_of(text) > USUAL_EFFORT)}
    nouns = gist(text) - VERB_STEMS - _FINDER_WORDS
    found = []
    for pattern in patterns:
        relevance = close.get(pattern.id, 0.0)
        by_words = pattern.id not in close and pattern.source != "record"
        if not tags.isdisjoint(pattern.tags) or (by_words and nouns & gist(pattern.text)):
            relevance = max(relevance, SAME_KIND)
        if relevance:
            found.append(Relevant(pattern, round(relevance, 2)))
    found.sort(key=lambda r: -r.relevance - CONFIRMED_BONUS * (r.pattern.state == "confirmed"))
    return found[: settings.most_suggestions]


def _close_in_meaning(ctx: Context, text: str, patterns: list[Pattern]) -> dict[int, float]:
    """For each pattern that could be compared: its cosine, or 0 if that is under the threshold."""
    query = select(Gist).where(Gist.pattern_id.in_([pattern.id for pattern in patterns]))
    key, asked = f"bears on {text}", sum(name.startswith("bears on ") for name in ctx.carried)
    if not gist(text) or (asked >= MOST_EMBEDDED and key not in ctx.carried):
        return {}
    gists = ctx.session.scalars(query).all()
    if not gists or (embedding := ctx.slowly(key, partial(_embed, text))) is None:
        return {}
    from tools.patterns.listening import likeness

    least = ctx.settings(PatternSettings).thresholds_for(embedding.model).relevance
    return {id_: cosine * (cosine >= least) for id_, cosine in likeness(embedding, gists).items()}


async def _embed(text: str, workshop: Workshop) -> Embedding | None:
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE_SECONDS):
            return next(iter(await workshop.embed([text]) or ()), None)
    return None


@signals.taken_up.listen
def _mention(ctx: Context, job: signals.TakenUp) -> None:
    """One pattern at most in a reply, and none on a hard day or to another program."""
    if ctx.visible is not None or any(note.startswith(_OPENING) for note in ctx.reply.footnotes):
        return
    if not ctx.session.scalar(_ANY):
        return
    if ctx.person.is_resting(ctx.now) or is_bad_week(ctx):
        return
    tags = [STEPS] * (job.how == "broken down")
    if job.day:
        kinds = DAY_KINDS.values()
        tags += [HOURS, *(kind.name for kind in kinds if kind.days(ctx, job.day, job.day))]
    for pattern in (each.pattern for each in relevant(ctx, job.title, tags=tags)):
        is_trusted = pattern.state == "confirmed" or store.confidence(ctx, pattern) >= SURE_ENOUGH
        if is_trusted and store.may_mention(ctx, pattern):
            advice = themes.advice_for(pattern.tags[0]) if pattern.tags else themes.Advice()
            tip = advice.tip if kind_of(job.title) in advice.kinds else ""
            # That a subject keeps coming up is no help by itself.
            if tip or pattern.source == "record" or pattern.worded_by != "finder":
                ctx.footnote(f"{_OPENING} {showing.sentence(pattern.text)} {tip}".rstrip())
                store.mentioned(ctx, pattern)
                return
