"""Remembering code patterns, and asking for them. They are judged like any other pattern."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sqlalchemy import select

from memory import inbox
from tools.calls import Call, Choice
from tools.code import categories, keeping, languages, relevance
from tools.code.habits import Habit, parts
from tools.code.tables import Origin, Rescan
from tools.context import Context
from tools.operation import Refusal, operation
from tools.patterns import showing, store, suggestions
from tools.patterns.tables import Pattern
from tools.reply import count, quote
from tools.targets import DISCORD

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
    others = set(keeping.patterns_of(ctx, origin)).difference(kept)
    if any(each.state == "suggested" and language in each.tags for each in others):
        # A scan clears away those that no longer rank. Undo couldn't bring their examples back.
        ctx.save(Rescan(origin=origin.id, asked_at=ctx.now))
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
    try:
        language = language and languages.named(language).name
    except ValueError as error:
        raise Refusal(str(error)) from None
    category = "_".join(parts(category))
    if category and category not in categories.CATEGORIES:
        raise Refusal(f"The categories are {', '.join(categories.CATEGORIES)}.")
    ranked = store.ranked(ctx, "code", categories=[category] if category else ())
    found = [pattern for pattern in ranked if language in ("", *pattern.tags)]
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
    found = [*relevance.matching(ctx, about), *relevance.in_its_language(about, close)]
    result = _shown(ctx, list(dict.fromkeys(found))[:MOST_FOUND])
    if not result.patterns:
        has_any = store.ranked(ctx, "code")
        ctx.say(f"None of your code patterns is about {quote(about)}." if has_any else _NONE_YET)
        return result
    best, *others = (each.id for each in result.patterns)
    on_discord = any(message.channel == DISCORD for message in inbox.unhandled(ctx.session))
    _present(ctx, best, others, asks_first=on_discord)
    return result


@operation("code.show", intent="code.find")
def show(ctx: Context, which: int, others: list[int]) -> CodePatterns:
    """One pattern with its example. `others` are the next best answers to the same question."""
    return _present(ctx, which, others, asks_first=False)


def _present(ctx: Context, which: int, others: list[int], *, asks_first: bool) -> CodePatterns:
    pattern = ctx.session.get(Pattern, which)
    if not (pattern and pattern.area == "code" and (result := _shown(ctx, [pattern])).patterns):
        raise Refusal("I no longer have that code pattern.")
    shown = result.patterns[0]
    ctx.say(f"From your code: {shown.name} ({shown.place})")
    ctx.show(pattern.ref)
    if asks_first:
        call = Call("code.show", {"which": which, "others": others})
        prompt = "Show the code here? Discord would keep a copy."
        ctx.offer(Choice("Show the code", call, affirms=True), Choice("No"), prompt=prompt)
        return result
    ctx.say(f"```{shown.language}\n{shown.example.replace('```', '` ` `')}\n```")
    store.used(ctx, pattern)
    choices = showing.choices(pattern)
    if others:
        call = Call("code.show", {"which": others[0], "others": others[1:]})
        choices.append(Choice("Another one", call))
    ctx.offer(*choices, prompt="Is that how you like it?" if pattern.state == "suggested" else None)
    return result
