"""A pattern's life, whatever found it: suggested, confirmed, rejected, reworded, used, faded."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import delete, select, update

from tools.context import Context
from tools.patterns.settings import PatternSettings
from tools.patterns.tables import Area, Evidence, Gist, Pattern, Plan, Source, State, Use

# A suggestion that has faded below this is out of sight, until new evidence brings it back.
FADED = 0.1
# Brought up unasked more often, it would be nagging.
MENTIONS_APART = timedelta(days=3)
STANDING: tuple[State, ...] = ("suggested", "confirmed")


@dataclass(frozen=True)
class Sign:
    """One piece of evidence."""

    text: str
    at: datetime
    # A thing such as "task:3", with which it is erased, or a place in a file.
    place: str = ""
    observation_id: int | None = None


@dataclass(frozen=True)
class Finding:
    source: Source
    # The same key is the same pattern, so a rejected one can't come back in other words.
    key: str | None
    category: str
    text: str
    strength: float
    evidence: Sequence[Sign]
    tags: tuple[str, ...] = ()


def suggest(ctx: Context, finding: Finding) -> Pattern:
    """Add a pattern, or bring up to date the one with this key. A rejected one is left as it is."""
    same = select(Pattern).filter_by(source=finding.source, key=finding.key)
    pattern = (ctx.session.scalar(same) if finding.key else None) or Pattern(
        area="code" if finding.source == "code" else "life",
        source=finding.source,
        key=finding.key,
        text=finding.text,
        found_at=ctx.now,
    )
    if pattern.state != "rejected":
        renew(ctx, pattern, finding)
    return pattern


def renew(ctx: Context, pattern: Pattern, finding: Finding) -> None:
    """Put a finding's evidence in place of the pattern's. Another's wording stands."""
    pattern.category, pattern.tags = finding.category, list(finding.tags)
    pattern.strength = finding.strength
    pattern.seen_at = max((sign.at for sign in finding.evidence), default=ctx.now)
    ctx.save(pattern)
    if pattern.worded_by == "finder":
        pattern.text = finding.text
    if set(evidence(ctx, pattern)) != set(finding.evidence):
        for table in (Evidence, Gist):
            ctx.session.execute(delete(table).filter_by(pattern_id=pattern.id))
        ctx.session.add_all(
            Evidence(pattern_id=pattern.id, **vars(sign)) for sign in finding.evidence
        )


def evidence(ctx: Context, pattern: Pattern) -> list[Sign]:
    """The oldest first."""
    columns = select(Evidence.text, Evidence.at, Evidence.place, Evidence.observation_id)
    query = columns.filter_by(pattern_id=pattern.id).order_by(Evidence.at, Evidence.id)
    return [Sign(*row) for row in ctx.session.execute(query)]


def confidence(ctx: Context, pattern: Pattern) -> float:
    """Its strength, halved for each half-life since its latest evidence or confirmation."""
    if pattern.area == "code":
        return pattern.strength
    since = max(pattern.seen_at, pattern.judged_at or pattern.seen_at)
    days = max(0.0, (ctx.now - since) / timedelta(days=1))
    return float(pattern.strength * 0.5 ** (days / ctx.settings(PatternSettings).half_life_days))


def ranked(
    ctx: Context,
    area: Area = "life",
    *,
    states: Collection[State] = STANDING,
    categories: Collection[str] = (),
) -> list[Pattern]:
    """Confirmed ones first, then by confidence."""
    off = ctx.settings(PatternSettings).turned_off if area == "life" else set()
    query = select(Pattern).filter_by(area=area).where(Pattern.state.in_(states))
    patterns = [
        pattern
        for pattern in ctx.session.scalars(query)
        if pattern.category not in off
        and (not categories or pattern.category in categories)
        and (pattern.state != "suggested" or confidence(ctx, pattern) >= FADED)
    ]
    return sorted(patterns, key=lambda p: (p.state != "confirmed", -confidence(ctx, p), p.id))


def judge(ctx: Context, pattern: Pattern, state: State) -> None:
    pattern.state, pattern.judged_at = state, ctx.now


def reword(ctx: Context, pattern: Pattern, text: str) -> None:
    """The person's own wording, which nothing else replaces. The one before it is kept."""
    _keep_wordings(pattern, [pattern.text], text)
    pattern.text, pattern.worded_by, pattern.judged_at = text, "person", ctx.now
    ctx.session.execute(delete(Gist).filter_by(pattern_id=pattern.id))


def merge(ctx: Context, kept: Pattern, twin: Pattern) -> None:
    """Fold a near-duplicate's wordings, uses and plans into another pattern."""
    wordings = [*twin.earlier, twin.text]
    if twin.worded_by == "person" and kept.worded_by != "person":
        wordings.append(kept.text)
        kept.text, kept.worded_by = twin.text, "person"
    _keep_wordings(kept, wordings, kept.text)
    kept.found_at = min(kept.found_at, twin.found_at)
    kept.judged_at = max(filter(None, (kept.judged_at, twin.judged_at)), default=None)
    ours, theirs = use_of(ctx, kept), use_of(ctx, twin)
    ours.times += theirs.times
    ours.shown_at = ours.shown_at or theirs.shown_at
    ctx.session.execute(update(Plan).filter_by(pattern_id=twin.id).values(pattern_id=kept.id))
    remove(ctx, twin)


def remove(ctx: Context, pattern: Pattern) -> None:
    ctx.session.flush()
    ctx.session.delete(pattern)
    ctx.session.flush()


def use_of(ctx: Context, pattern: Pattern) -> Use:
    known = ctx.session.scalar(select(Use).filter_by(pattern_id=pattern.id))
    return known or ctx.save(Use(pattern_id=pattern.id, times=0))


def used(ctx: Context, pattern: Pattern) -> None:
    """Count one use: it was brought to bear on something."""
    use_of(ctx, pattern).times += 1


def may_mention(ctx: Context, pattern: Pattern) -> bool:
    last = use_of(ctx, pattern).mentioned_at
    return last is None or ctx.now - last >= MENTIONS_APART


def mentioned(ctx: Context, pattern: Pattern) -> None:
    """Count a use that nobody asked for."""
    use = use_of(ctx, pattern)
    use.times, use.mentioned_at = use.times + 1, ctx.now


def _keep_wordings(pattern: Pattern, wordings: list[str], current: str) -> None:
    every = dict.fromkeys([*pattern.earlier, *wordings])
    pattern.earlier = [wording for wording in every if wording and wording != current]
