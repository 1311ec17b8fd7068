"""Remembering code patterns, and asking for them. They are judged like any other pattern."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sqlalchemy import select

from tools.code import categories, keeping
from tools.code.habits import Habit
from tools.code.tables import Origin
from tools.context import Context
from tools.operation import Refusal, operation
from tools.patterns import showing, store, suggestions
from tools.patterns.tables import Pattern
from tools.reply import count, quote

MOST_FOUND = 5
_NONE_YET = "I have no code patterns yet. `pattern generate --remember` learns them from a folder."


@dataclass(frozen=True)
class CodePattern:
    id: int
    name: str
    language: str
    category: str
    state: str
    example: str
    place: str


@dataclass(frozen=True)
class CodePatterns:
    patterns: list[CodePattern]


@dataclass(frozen=True)
class Habits:
    habits: list[Habit]


@dataclass(frozen=True)
class Counted:
    patterns: int


def _shown(ctx: Context, patterns: list[Pattern]) -> CodePatterns:
    return CodePatterns(
        [
            CodePattern(p.id, p.text, p.tags[0], p.category, p.state, sign.text, sign.place)
            for p in patterns
            for sign in store.evidence(ctx, p)[:1]
        ]
    )


@operation("code.remember", writes=True)
def remember(
    ctx: Context, path: str, habits: list[Habit], language: str = "", most: int = 50
) -> Counted:
    """Keep what was found in a folder. With `language`, the folder can be scanned again."""
    known = ctx.session.scalar(select(Origin).filter_by(path=path))
    origin = known or ctx.save(Origin(path=path, languages=[], most=most))
    if language:
        origin.languages, origin.most = sorted({*origin.languages, language}), most
    kept = [keeping.keep(ctx, origin, habit) for habit in habits]
    standing = sum(pattern is not None and pattern.state != "rejected" for pattern in kept)
    what = f"{count(standing, 'code pattern')} from {quote(Path(path).name)}"
    ctx.say(f"Remembered {what}.")
    if secret := kept.count(None):
        ctx.say(f"I left out {secret} that seemed to hold a secret.")
    ctx.did(f"remembering {what}")
    return Counted(standing)


@operation("code.drop", writes=True)
def drop(ctx: Context, path: str) -> Counted:
    """Stop suggesting a folder's patterns, and stop scanning it."""
    origin = ctx.session.scalar(select(Origin).filter_by(path=path))
    if origin is None:
        known = ", ".join(ctx.session.scalars(select(Origin.path)))
        raise Refusal(f"That isn't one that I remember. I have: {known}" if known else _NONE_YET)
    patterns = [p for p in keeping.patterns_of(ctx, origin) if p.state != "rejected"]
    for pattern in patterns:
        store.judge(ctx, pattern, "rejected")
    ctx.session.delete(origin)
    what = f"{count(len(patterns), 'code pattern')} from {quote(Path(path).name)}"
    ctx.say(f"Dropped {what}.")
    ctx.did(f"dropping {what}")
    return Counted(len(patterns))


@operation("code.sort")
def sort(ctx: Context, habits: list[Habit]) -> Habits:
    """Send examples to the model for their categories. Only `--send-code` leads here."""
    judged = ctx.slowly("code.sort", partial(categories.by_model, habits))
    if judged is None:
        why = "The model gave no usable answer" if ctx.preferences.has_model else "No model is set"
        ctx.say(f"{why}, so the patterns are sorted without one.")
    return Habits(judged or [])


@operation("code.list", tool="code")
def list_patterns(ctx: Context, language: str = "", category: str = "") -> CodePatterns:
    """The habits in the person's own code, each with a real example. Confirmed ones come first."""
    if category and category not in categories.CATEGORIES:
        raise Refusal(f"The categories are {', '.join(categories.CATEGORIES)}.")
    ranked = store.ranked(ctx, "code", categories=[category] if category else ())
    found = [pattern for pattern in ranked if language.lower() in ("", *pattern.tags)]
    if found:
        ctx.say(f"I have {count(len(found), 'code pattern')}. `pattern code` lists them all.")
        ctx.say(f"The most established: {'; '.join(p.text for p in found[:MOST_FOUND])}.")
    else:
        ctx.say("I have none of that kind." if language or category else _NONE_YET)
    return _shown(ctx, found)


@operation("code.find", tool="code")
def find(ctx: Context, about: str) -> CodePatterns:
    """How the person usually does something in code, such as "retries", with real examples."""
    close = [each.pattern for each in suggestions.relevant(ctx, about, area="code")]
    found = list(dict.fromkeys([*keeping.matching(ctx, about), *close]))[:MOST_FOUND]
    result = _shown(ctx, found)
    if not result.patterns:
        has_any = store.ranked(ctx, "code")
        ctx.say(f"None of your code patterns is about {quote(about)}." if has_any else _NONE_YET)
        return result
    best = result.patterns[0]
    pattern = ctx.session.get_one(Pattern, best.id)
    ctx.say(f"From your code: {best.name} ({best.place})")
    ctx.say(f"```{best.language}\n{best.example.replace('```', '` ` `')}\n```")
    # The history goes to a model, and code must not go along with it.
    ctx.reply.private = ctx.preferences.has_model
    store.used(ctx, pattern)
    ctx.show(pattern.ref)
    is_open = pattern.state == "suggested"
    ctx.offer(*showing.choices(pattern), prompt="Is that how you like it?" if is_open else None)
    return result
