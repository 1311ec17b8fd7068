"""Looking at patterns, and confirming, rejecting or rewording them."""

from dataclasses import dataclass

from tools.calls import Call, Choice
from tools.context import Context
from tools.operation import Refusal, ask, operation
from tools.patterns import passes, showing, store, suggestions, themes
from tools.patterns.lookup import may_see, picked
from tools.patterns.settings import PatternSettings
from tools.patterns.showing import Card
from tools.patterns.tables import Pattern
from tools.reply import brief, numbered, quote, series
from tools.words import words

# More than this in a chat is a report, not a glance.
MOST_LISTED = 5
MOST_EVIDENCE_SHOWN = 6
MAX_WORDING_CHARS = 300


@dataclass(frozen=True)
class Patterns:
    patterns: list[Card]


@operation("pattern.list", tool="messages", slash="patterns")
def list_patterns(ctx: Context, category: str = "", rejected: bool = False) -> Patterns:
    """What seems to keep happening in the person's life, with the evidence.

    With `rejected`, the ones that they said don't fit.
    """
    categories = _categories(ctx, category)
    is_whole = passes.catch_up(ctx)
    found = store.ranked(
        ctx, states=["rejected"] if rejected else store.STANDING, categories=categories
    )
    found = [pattern for pattern in found if may_see(ctx, pattern)]
    cards = [showing.card(ctx, pattern) for pattern in found]
    if len(found) == 1:
        showing.present(ctx, found[0])
        ctx.floor.listed = [found[0].ref]
    elif found:
        entries = [
            card.text + " (confirmed)" * (card.state == "confirmed") for card in cards[:MOST_LISTED]
        ]
        heading = "You said these don't fit:" if rejected else "These seem to keep happening:"
        ctx.say(f"{heading}\n{numbered(entries)}")
        rest = " `pattern patterns` lists them all." * (len(found) > MOST_LISTED)
        ctx.say(f"“Show 1” gives the evidence for the first.{rest}")
        ctx.show_list([pattern.ref for pattern in found[:MOST_LISTED]])
    else:
        ctx.say(_why_none(ctx, category, rejected=rejected))
    if not is_whole:
        ctx.footnote("I can't compare what you've said yet, since that needs the search model.")
    showing.tie_to_sources(ctx, *cards)
    return Patterns(cards)


def _categories(ctx: Context, category: str) -> list[str]:
    name, known = category.strip().lower(), themes.categories(ctx.settings(PatternSettings))
    if name and name not in known:
        raise Refusal(f"I have no category {quote(category)}. There are {series(known)}.")
    return [name] if name else []


def _why_none(ctx: Context, category: str, *, rejected: bool) -> str:
    settings = ctx.settings(PatternSettings)
    if rejected:
        return "You haven't rejected any."
    if not settings.enabled:
        return "Looking for patterns is switched off, under [patterns] in the config."
    about = f" about {category.strip().lower()}" if category else ""
    return (
        f"Nothing{about} stands out so far. I notice what you mention on {settings.days} or more "
        "days, and what your logs show over a few weeks."
    )


@operation("pattern.show", intent="pattern.list")
def show(ctx: Context, which: str = "") -> Card:
    """One pattern, with its evidence."""
    pattern, *_ = picked(ctx, which, Call("pattern.show"))
    shown = showing.present(ctx, pattern, MOST_EVIDENCE_SHOWN)
    if shown.earlier:
        ctx.footnote(f"Before, it read {quote(shown.earlier[-1])}")
    return shown


@operation("pattern.confirm", writes=True, tool="messages", mcp=False)
def confirm(ctx: Context, which: str = "") -> Patterns:
    """The person says that a pattern is true of them."""
    patterns = picked(ctx, which, Call("pattern.confirm"))
    for pattern in patterns:
        store.judge(ctx, pattern, "confirmed")
    result = _read_back(ctx, patterns, "Confirmed", "confirming")
    if len(patterns) == 1 and patterns[0].area == "life":
        plan = Call("pattern.plan", {"which": str(patterns[0].ref)})
        ctx.offer(
            Choice("Make a plan", plan, affirms=True),
            Choice("No"),
            prompt="I'll bring it up where it might help. Want to make a plan for it?",
        )
    return result


@operation("pattern.reject", writes=True, tool="messages", mcp=False)
def reject(ctx: Context, which: str = "") -> Patterns:
    """The person says that a pattern isn't true of them. It won't be suggested again."""
    patterns = picked(ctx, which, Call("pattern.reject"))
    for pattern in patterns:
        store.judge(ctx, pattern, "rejected")
    result = _read_back(ctx, patterns, "Dropped", "dropping")
    ctx.say("You know yourself best, and I won't suggest it again.")
    return result


@operation("pattern.reword", writes=True, tool="messages", mcp=False)
def reword(ctx: Context, which: str = "", text: str = "") -> Patterns:
    """Put a pattern in the person's own words, which also confirms it."""
    pattern, *others = picked(ctx, which, Call("pattern.reword", {"text": text}))
    if others:
        raise Refusal("I can reword one pattern at a time, so nothing has changed.")
    text = " ".join(text.split()).strip('"“”')
    if not words(text):
        unanswered = "The pattern's wording is as it was."
        ask("How would you put it?", slot="text", unanswered=unanswered, which=str(pattern.ref))
    if len(text) > MAX_WORDING_CHARS:
        raise Refusal(f"A pattern takes up to {MAX_WORDING_CHARS} characters, so it is as it was.")
    store.reword(ctx, pattern, text)
    store.judge(ctx, pattern, "confirmed")
    return _read_back(ctx, [pattern], "Confirmed, in your words", "the wording")


def _read_back(ctx: Context, patterns: list[Pattern], said: str, deed: str) -> Patterns:
    cards = [showing.card(ctx, pattern) for pattern in patterns]
    for shown in cards:
        ctx.say(f"{said}: {brief(shown.text, MAX_WORDING_CHARS)}")
    ctx.did(f"{deed} {series([quote(shown.text.rstrip('.')) for shown in cards])}")
    ctx.show(*(pattern.ref for pattern in patterns))
    showing.tie_to_sources(ctx, *cards)
    return Patterns(cards)


@operation("pattern.suggest", intent="pattern.list")
def suggest(ctx: Context, task: str, category: str = "") -> Patterns:
    """The patterns that bear on a task, the best first."""
    found = suggestions.relevant(ctx, task, categories=_categories(ctx, category))
    cards = [showing.card(ctx, each.pattern) for each in found]
    for each in found:
        store.used(ctx, each.pattern)
    if found:
        ctx.say(f"These may bear on it:\n{numbered([shown.text for shown in cards])}")
        ctx.show_list([each.pattern.ref for each in found])
    else:
        ctx.say(f"None of your patterns seems to bear on {quote(task)}.")
    showing.tie_to_sources(ctx, *cards)
    return Patterns(cards)
