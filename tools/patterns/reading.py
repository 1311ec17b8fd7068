"""Slot types and readers for talk about patterns and plans."""

from tools.calls import Call
from tools.context import Context
from tools.floor import FRESH_FOR
from tools.patterns import plans, themes
from tools.patterns.days import DAY_KINDS
from tools.patterns.lookup import PATTERNS, PLANS, without
from tools.patterns.operations.planning import MAX_PLAN_CHARS
from tools.patterns.settings import PatternSettings
from tools.refs import Kind
from tools.slots import Heard, reader, slot_type
from tools.when import ImpossibleTime, find
from tools.words import gist, words


def _fit(ctx: Context, kind: Kind, ref_kind: str, text: str) -> float:
    """Only while one is on the screen or it is named as one, so that no other talk is taken."""
    is_named = kind.name in words(text)
    on_screen = [*ctx.floor.focus, *(ctx.floor.listed if any(map(str.isdigit, text)) else ())]
    if not is_named and all(ref.kind != ref_kind for ref in on_screen):
        return 0.0
    return kind.match(ctx, without(kind.name, text)).score


@slot_type
def pattern(ctx: Context, text: str) -> float:
    return _fit(ctx, PATTERNS, "pattern", text)


@slot_type
def shown_pattern(ctx: Context, text: str) -> float:
    """No words, straight after one pattern was shown."""
    return float(not text and ctx.floor.fresh("pattern", ctx.now) is not None)


@slot_type
def pattern_category(ctx: Context, text: str) -> float:
    # "My energy patterns" is the map of their energy.
    return float(text.lower() in set(themes.categories(ctx.settings(PatternSettings))) - {"energy"})


@slot_type
def if_then_plan(ctx: Context, text: str) -> float:
    return _fit(ctx, PLANS, "ifthen", text)


@slot_type
def rung_plan(ctx: Context, text: str) -> float:
    """No words, while a plan and nothing else is ringing."""
    focus = ctx.floor.focus
    return float(not text and ctx.floor.unprompted and [ref.kind for ref in focus] == ["ifthen"])


@slot_type
def plan_cue(_ctx: Context, text: str) -> float:
    """An occasion that no plain reminder could wait for."""
    cue = plans.cue_of(text)
    return float(cue is not None and (plans.is_about_tasks(cue) or bool(DAY_KINDS[cue].known_by)))


@slot_type
def if_then(ctx: Context, text: str) -> float:
    """An answer to "when should I step in?". Later, the same words are a plain reminder."""
    asked = [q for q in ctx.floor.questions if q.expects == "if_then" and not q.passed_over]
    if not asked or ctx.now - asked[0].asked_at > FRESH_FOR or len(text) > MAX_PLAN_CHARS:
        return 0.0
    try:
        return float(plans.read(text, ctx.frame) is not None)
    except ImpossibleTime:
        return 1.0


@slot_type
def time_for_a_plan(ctx: Context, text: str) -> float:
    try:
        found = find(f"at {text.lower().removeprefix('at ')}", ctx.frame)
    except ImpossibleTime:
        return 0.0
    return float(bool(found and found.at and not gist(found.rest)))


@slot_type
def cue_before(ctx: Context, text: str) -> float:
    """No words, where those before the request name such an occasion, with or without a time."""
    return 0.0 if text or not ctx.lead_up else plan_cue(ctx, ctx.lead_up.partition(" at ")[0])


@reader
def whole_plan(_ctx: Context, heard: Heard) -> list[Call]:
    args = heard.call.args
    return [_plan(args["cue"], f"{args['verb']} me {args['text']}", args.get("more"))]


@reader
def plan_after_its_cue(_ctx: Context, heard: Heard) -> list[Call]:
    args = heard.call.args
    deed = f"remind me {args.get('joint', 'to')} {args['text']}"
    return [_plan(heard.before, deed, args.get("more"))]


def _plan(cue: str, deed: str, at: str | None) -> Call:
    return Call("pattern.plan", {"plan": f"{cue}, {deed}" + (f" at {at}" if at else "")})
