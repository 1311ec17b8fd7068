"""Puts a pattern before the person: its wording, its evidence, and the answers to it."""

from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import select

from tools.calls import Call, Choice, Ref
from tools.context import Context
from tools.patterns import store
from tools.patterns.tables import Pattern, Use
from tools.reply import brief, count, quote
from tools.when.wording import day_and_month

# Enough to recognise it by, and still one screen of a phone.
MOST_QUOTED = 3
QUESTION = "Does that ring true?"


@dataclass(frozen=True)
class Exhibit:
    text: str
    at: datetime
    place: str


@dataclass(frozen=True)
class Card:
    """A pattern as others see it."""

    id: int
    text: str
    category: str
    state: str
    source: str
    confidence: float
    uses: int
    earlier: list[str]
    # The oldest first.
    evidence: list[Exhibit]


def card(ctx: Context, pattern: Pattern) -> Card:
    signs = store.evidence(ctx, pattern)
    return Card(
        id=pattern.id,
        text=wording(pattern, signs),
        category=pattern.category,
        state=pattern.state,
        source=pattern.source,
        confidence=round(store.confidence(ctx, pattern), 2),
        uses=ctx.session.scalar(select(Use.times).filter_by(pattern_id=pattern.id)) or 0,
        earlier=list(pattern.earlier),
        evidence=[Exhibit(sign.text, ctx.local(sign.at), sign.place) for sign in signs],
    )


def wording(pattern: Pattern, signs: list[store.Sign]) -> str:
    if pattern.text:
        return pattern.text
    if pattern.source == "echo" and signs:
        return f"Things like {quote(signs[-1].text)} keep coming up."
    return f"Something about {pattern.category}."


def lines(ctx: Context, shown: Card, most: int = MOST_QUOTED) -> list[str]:
    """The pattern, and then its latest evidence, a line each."""
    latest = shown.evidence[-most:]
    if shown.source == "code":
        return [shown.text, *(f"• {each.place}: {brief(each.text)}" for each in latest)]
    frame, heading, is_echo = ctx.frame, shown.text, shown.source == "echo"
    if is_echo and latest:
        worded = sentence(
            ctx.session.get_one(Pattern, shown.id).text or "Something keeps coming up"
        )
        days = len({frame.day_of(each.at) for each in shown.evidence})
        heading = f"{worded} In your words, on {count(days, 'day')}:"
    days_and_texts = ((frame.day_of(e.at), quote(e.text) if is_echo else e.text) for e in latest)
    return [heading, *(f"• {day:%a} {day_and_month(day)}: {text}" for day, text in days_and_texts)]


def choices(pattern: Pattern) -> list[Choice]:
    which = {"which": str(pattern.ref)}
    reword = Choice("Reword it", Call("pattern.reword", which))
    if pattern.state == "confirmed":
        plan = [Choice("Make a plan", Call("pattern.plan", which))] * (pattern.area == "life")
        return [*plan, reword, Choice("Not any more", Call("pattern.reject", which))]
    return [
        Choice("That fits", Call("pattern.confirm", which), affirms=True),
        Choice("No", Call("pattern.reject", which)),
        reword,
    ]


def present(ctx: Context, pattern: Pattern, most: int = MOST_QUOTED) -> Card:
    """Add it to the reply, with its evidence and quick answers."""
    shown = card(ctx, pattern)
    ctx.say("\n".join(lines(ctx, shown, most)))
    put_to_them(ctx, pattern)
    return shown


def put_to_them(ctx: Context, pattern: Pattern) -> None:
    """The reply has told of it, and now offers the answers."""
    ctx.show(pattern.ref)
    ctx.offer(*choices(pattern), prompt=QUESTION if pattern.state == "suggested" else None)
    store.use_of(ctx, pattern).shown_at = ctx.now
    tie_to_sources(ctx, card(ctx, pattern))


def tie_to_sources(ctx: Context, *cards: Card) -> None:
    """So that erasing a message also takes this reply, which may quote only a part of it."""
    places = {each.place for shown in cards if shown.source == "echo" for each in shown.evidence}
    sources = (Ref.parse(place) for place in sorted(places) if place.startswith("message:"))
    ctx.reply.shown += [ref for ref in sources if ref not in ctx.reply.shown]


def one_to_look_at(ctx: Context) -> Pattern | None:
    """A suggestion before a confirmed one; of those, the longest unseen, then the surest."""
    seen = dict(ctx.session.execute(select(Use.pattern_id, Use.shown_at)).all())
    never = datetime.min.replace(tzinfo=UTC)
    return min(
        store.ranked(ctx),
        key=lambda pattern: (pattern.state != "suggested", seen.get(pattern.id) or never),
        default=None,
    )


def sentence(text: str) -> str:
    """The person's own wording may have no full stop."""
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."
