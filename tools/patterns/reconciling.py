"""Says which observations are to be clustered, and squares the groups with the stored echoes."""

import hashlib
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import timedelta
from typing import TYPE_CHECKING

from sqlalchemy import delete, select

from tools import signals
from tools.context import Context
from tools.patterns import observations, store, themes
from tools.patterns.settings import PatternSettings
from tools.patterns.store import Finding
from tools.patterns.tables import Evidence, Gist, Observation, Pattern, Progress

if TYPE_CHECKING:
    from tools.patterns.echoes import Echo

LOOK_BACK = timedelta(days=366)
# The comparison is of every pair, which for this many takes 16 MB.
MOST_COMPARED = 2000
# More suggestions than this would never be looked at.
MOST_SUGGESTED = 25


@dataclass(frozen=True)
class Sample:
    ids: list[int]
    # Each one's day, as an ordinal.
    days: list[int]
    # For each pattern that the person has judged: the places in `ids` of the evidence that it
    # had then, and whether it was rejected.
    seeds: list[tuple[list[int], bool]]
    settings: PatternSettings
    has_model: bool

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:16]


def sample(ctx: Context) -> Sample | None:
    """None if there is too little to find anything in, or nothing has changed."""
    settings, frame = ctx.settings(PatternSettings), ctx.frame
    recent = select(Observation.id, Observation.at).where(Observation.at > ctx.now - LOOK_BACK)
    newest = recent.order_by(Observation.at.desc()).limit(MOST_COMPARED)
    times = dict(ctx.session.execute(newest).all())
    judged: dict[tuple[int, bool], list[int]] = defaultdict(list)
    for pattern_id, state, id_, at in ctx.session.execute(
        select(Pattern.id, Pattern.state, Evidence.observation_id, Evidence.at)
        .join(Evidence)
        .where(Pattern.source == "echo", Evidence.at <= Pattern.judged_at)
        .order_by(Pattern.id, Evidence.observation_id)
    ):
        if id_ and not any(id_ in ids for ids in judged.values()):
            judged[pattern_id, state == "rejected"].append(id_)
            times[id_] = at
    ids = sorted(times)
    days = [frame.day_of(times[id_]).toordinal() for id_ in ids]
    if len(set(days)) < settings.days:
        _settle(ctx, [pattern for pattern in _echoes(ctx) if not pattern.judged_at])
        return None
    place = {id_: place for place, id_ in enumerate(ids)}
    seeds = [([place[id_] for id_ in each], rejected) for (_, rejected), each in judged.items()]
    found = Sample(ids, days, seeds, settings, ctx.preferences.has_model)
    return None if found.fingerprint == ctx.only(Progress).clustered else found


def reconcile(sample: Sample, echoes: "list[Echo]", ctx: Context) -> None:
    """A pattern follows the group that holds most of its evidence. Two in one group are merged."""
    group_of = {sample.ids[item]: n for n, echo in enumerate(echoes) for item in echo.members}
    owners: dict[int, list[Pattern]] = defaultdict(list)
    lapsed, refused = [], set[str]()
    for pattern in _echoes(ctx):
        if pattern.state == "rejected":
            refused.update(pattern.tags[:1])
            continue
        signs = store.evidence(ctx, pattern)
        votes = Counter(group_of.get(sign.observation_id or 0) for sign in signs)
        group, shared = next((vote for vote in votes.most_common() if vote[0] is not None), (0, 0))
        if group is not None and shared and (pattern.judged_at or shared * 2 >= len(signs)):
            owners[group].append(pattern)
        elif not pattern.judged_at:
            lapsed.append(pattern)
    for pattern in lapsed:
        store.remove(ctx, pattern)

    def standing(number: int) -> float:
        age = max(sample.days) - max(sample.days[item] for item in echoes[number].members)
        return float(echoes[number].strength * 0.5 ** (age / sample.settings.half_life_days))

    for rank, number in enumerate(sorted(range(len(echoes)), key=standing, reverse=True)):
        echo, patterns = echoes[number], owners[number]
        patterns.sort(key=lambda p: (p.state != "confirmed", not p.judged_at, p.id))
        for twin in patterns[1:]:
            store.merge(ctx, patterns[0], twin)
        finding = _finding(ctx, sample, echo)
        is_wanted = rank < MOST_SUGGESTED and refused.isdisjoint(finding.tags[:1])
        if patterns and (is_wanted or patterns[0].judged_at):
            store.renew(ctx, patterns[0], finding)
        elif patterns:
            store.remove(ctx, patterns[0])
        elif is_wanted and len(finding.evidence) == len(echo.members):
            store.suggest(ctx, finding)
    ctx.only(Progress).clustered = sample.fingerprint


def _finding(ctx: Context, sample: Sample, echo: "Echo") -> Finding:
    theme = echo.theme
    return Finding(
        source="echo",
        key=None,
        category=theme.category,
        text=f"Something about {theme.name} keeps coming up." if echo.is_named else "",
        strength=echo.strength,
        evidence=observations.signs(ctx, [sample.ids[item] for item in echo.members]),
        tags=(theme.name, *themes.advice_for(theme.name).kinds) if echo.is_named else (),
    )


def _echoes(ctx: Context) -> list[Pattern]:
    return list(ctx.session.scalars(select(Pattern).filter_by(source="echo").order_by(Pattern.id)))


def _settle(ctx: Context, patterns: list[Pattern]) -> None:
    """Withdraw each echo that is left with too little, unless it is in the person's own words."""
    frame, least = ctx.frame, ctx.settings(PatternSettings).days
    for pattern in patterns:
        days = {frame.day_of(sign.at) for sign in store.evidence(ctx, pattern)}
        if len(days) < (1 if pattern.judged_at else least) and pattern.worded_by != "person":
            store.remove(ctx, pattern)


@signals.erasing.listen
def _forget(ctx: Context, refs: set[str]) -> None:
    """A model's wording may hold what is being erased in other words, so it goes too."""
    places = ctx.session.execute(select(Evidence.id, Evidence.pattern_id, Evidence.place))
    going = {id_: pattern_id for id_, pattern_id, place in places if place in refs}
    ctx.session.execute(delete(Evidence).where(Evidence.id.in_(going)))
    ctx.session.execute(delete(Gist).where(Gist.pattern_id.in_(set(going.values()))))
    touched = [pattern for pattern in _echoes(ctx) if pattern.id in going.values()]
    for pattern in touched:
        pattern.earlier = []
        if pattern.worded_by == "model":
            pattern.text, pattern.worded_by = "", "finder"
    _settle(ctx, touched)
    ctx.session.flush()
