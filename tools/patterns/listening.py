"""The slow half of a pass: embeds what is new, clusters it, and brings the echoes up to date."""

import asyncio
from collections.abc import Sequence
from functools import partial

import numpy as np
from sqlalchemy import delete, select, update

from memory.archive.indexed import packed
from memory.archive.store import Embedding
from memory.clustering import Matrix, unit
from memory.messages import History, MessageVector
from tools.context import Context
from tools.patterns import echoes, observations, reconciling, store, themes, writing
from tools.patterns.lens import Lens, shipped
from tools.patterns.reconciling import Sample
from tools.patterns.store import Sign
from tools.patterns.tables import Gist, Observation, Pattern
from tools.workshop import Workshop

# Storing this many vectors holds the database for a few milliseconds.
BATCH = 200
# What one pass may ask of a model: two requests to restate the newest, and three to word.
MOST_RESTATED, MOST_WORDED = 2 * writing.BATCH, 3

# An embedder other than the default is given one example in this many, which is about 600.
THINNED = 3

# By the embedder's space, and the categories from the config.
_LENSES: dict[tuple[str, tuple[themes.Theme, ...]], Lens] = {}


def space_of(embedding: Embedding) -> str:
    return f"{embedding.model} ({len(embedding.values)})"


async def listen(workshop: Workshop, sample: Sample) -> bool:
    """False if there is no embedder."""
    if (seen := await _lens(workshop, sample)) is None:
        return False
    space, lens = seen
    waiting = await workshop.run(partial(_unembedded, sample, space), commit=False)
    newest = waiting[-MOST_RESTATED:] if sample.has_model else []
    await workshop.run(partial(_borrow_vectors, waiting[: len(waiting) - len(newest)], space))
    waiting = await workshop.run(partial(_unembedded, sample, space), commit=False)
    said = await writing.restate(workshop, [sign.text for sign in newest])
    restated = {newest[place]: text for place, text in said.items()}
    for start in range(0, len(waiting), BATCH):
        batch = waiting[start : start + BATCH]
        if (vectors := await _embed(workshop, batch, restated)) is None:
            return False
        await workshop.run(partial(_keep_vectors, batch, space, vectors))
    held = await workshop.run(partial(_remarks, sample, space), commit=False)
    # Otherwise something was erased meanwhile, and the next pass starts afresh.
    if len(held) == len(sample.ids):
        find = partial(
            echoes.find,
            [held[id_][0] for id_ in sample.ids],
            _matrix([held[id_][1] for id_ in sample.ids]),
            sample.days,
            [echoes.Seed(*seed) for seed in sample.seeds],
            lens,
            sample.settings.thresholds_for(space),
            sample.settings.days,
        )
        await workshop.run(partial(reconciling.reconcile, sample, await asyncio.to_thread(find)))
    if sample.has_model:
        await _word(workshop)
    return True


async def _lens(workshop: Workshop, sample: Sample) -> tuple[str, Lens] | None:
    examples, own = themes.examples(), themes.own(sample.settings)
    if not (probe := await workshop.embed(examples.texts[:1])):
        return None
    space = space_of(probe[0])
    if (space, own) not in _LENSES:
        lens = shipped(examples)
        if not (lens and lens.suits(_stacked(probe)[0])):
            examples = examples.thinned(THINNED)
            if not (embedded := await workshop.embed(examples.texts)):
                return None
            lens = await asyncio.to_thread(Lens.fitted, examples, _stacked(embedded))
        if own:
            if not (embedded := await workshop.embed(themes.remarks_of(own))):
                return None
            lens = lens.adding(own, _stacked(embedded))
        _LENSES[space, own] = lens
    return space, _LENSES[space, own]


def _unembedded(sample: Sample, space: str, ctx: Context) -> list[Sign]:
    query = select(Observation.id).where(Observation.model.is_distinct_from(space))
    ids = ctx.session.scalars(query.where(Observation.id.in_(sample.ids))).all()
    return observations.signs(ctx, ids)


def _borrow_vectors(signs: list[Sign], space: str, ctx: Context) -> None:
    """The search index already has one for many messages."""
    held = History(ctx.session).space()
    if held and space == f"{held.model} ({held.dimensions})":
        indexed = select(MessageVector.vector).filter_by(id=Observation.message_id)
        ours = Observation.id.in_([sign.observation_id for sign in signs])
        change = update(Observation).where(ours, indexed.exists())
        ctx.session.connection().execute(
            change.values(model=space, vector=indexed.scalar_subquery())
        )


async def _embed(workshop: Workshop, batch: list[Sign], restated: dict[Sign, str]) -> Matrix | None:
    """A restated remark lies halfway to its restatement, so it stays in reach of the others."""
    places = [place for place, sign in enumerate(batch) if sign in restated]
    texts = [*(sign.text for sign in batch), *(restated[batch[place]] for place in places)]
    if (embedded := await workshop.embed(texts)) is None:
        return None
    vectors = _stacked(embedded)
    vectors[places] += vectors[len(batch) :]
    return unit(vectors[: len(batch)])


def _keep_vectors(batch: list[Sign], space: str, vectors: Matrix, ctx: Context) -> None:
    ctx.session.execute(delete(Gist).where(Gist.model != space))
    for sign, vector in zip(batch, vectors, strict=True):
        change = update(Observation).filter_by(id=sign.observation_id)
        ctx.session.connection().execute(change.values(model=space, vector=packed(vector.tolist())))


def _remarks(sample: Sample, space: str, ctx: Context) -> dict[int, tuple[str, bytes]]:
    """The words and the vector of each."""
    texts = {sign.observation_id: sign.text for sign in observations.signs(ctx, sample.ids)}
    query = select(Observation.id, Observation.vector).filter_by(model=space)
    rows = ctx.session.execute(query.where(Observation.id.in_(sample.ids)))
    return {id_: (texts[id_], vector) for id_, vector in rows if vector and id_ in texts}


async def _word(workshop: Workshop) -> None:
    def unworded(ctx: Context) -> list[tuple[int, list[Sign]]]:
        patterns = store.ranked(ctx, states=["suggested"])
        wanting = [p for p in patterns if p.source == "echo" and p.worded_by == "finder"]
        return [(each.id, store.evidence(ctx, each)) for each in wanting[:MOST_WORDED]]

    def keep(id_: int, signs: list[Sign], sentence: str, ctx: Context) -> None:
        pattern = ctx.session.get(Pattern, id_)
        if pattern and not pattern.judged_at and store.evidence(ctx, pattern) == signs:
            pattern.text, pattern.worded_by = sentence, "model"

    for id_, signs in await workshop.run(unworded, commit=False):
        if sentence := await writing.word(workshop, [sign.text for sign in signs]):
            await workshop.run(partial(keep, id_, signs, sentence))


async def sum_up(workshop: Workshop, wanting: dict[int, list[str]]) -> None:
    """Give each of these patterns a vector: the average of its texts'."""

    def keep(id_: int, embedded: list[Embedding], ctx: Context) -> None:
        known = ctx.session.scalar(select(Gist.id).filter_by(pattern_id=id_))
        if ctx.session.get(Pattern, id_) and not known:
            vector = packed(_stacked(embedded).mean(axis=0).tolist())
            ctx.save(Gist(pattern_id=id_, model=space_of(embedded[0]), vector=vector))

    for id_, texts in wanting.items():
        if not (embedded := await workshop.embed(texts)):
            return
        await workshop.run(partial(keep, id_, embedded))


def likeness(embedding: Embedding, gists: Sequence[Gist]) -> dict[int, float]:
    """The cosine to each pattern whose vector is in the same space, by the pattern's id."""
    [vector], space = _stacked([embedding]), space_of(embedding)
    return {g.pattern_id: float(_matrix([g.vector])[0] @ vector) for g in gists if g.model == space}


def _stacked(embedded: Sequence[Embedding]) -> Matrix:
    return unit(np.array([each.values for each in embedded], dtype=np.float32))


def _matrix(vectors: Sequence[bytes]) -> Matrix:
    numbers = np.frombuffer(b"".join(vectors), dtype=np.int8).astype(np.float32)
    return unit(numbers.reshape(len(vectors), -1))
