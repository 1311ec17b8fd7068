"""Records each message with its standing, which decides whether a search may find it."""

from collections.abc import Sequence

from sqlalchemy import update

from memory import messages
from memory.archive.store import Entry, Filter
from memory.journal import Turn
from memory.messages import PERSON, History, Message, Standing
from tools.context import Context
from tools.floor import FRESH_FOR
from tools.words import gist, words

# A command or a question alone is seldom as long as this.
TELLING_WORDS = 12


def record_heard(ctx: Context, text: str, *, is_unfiled: bool) -> None:
    """`is_unfiled`: it wasn't understood, and isn't a question."""
    assert ctx.turn is not None
    intents, about = ctx.reply.intents, [str(ref) for ref in ctx.reply.shown]
    adds_a_thing = bool(about) and any(intent.endswith(".add") for intent in intents)
    # It read as a job done, but no job was ticked off, so these words are the only record.
    is_unfiled |= intents == ["task.done"] and not ctx.receipts
    # It read as a note, but none is made until they say yes.
    is_only_offered = not ctx.receipts and _waits_on_an_answer(ctx)
    standing: Standing = "aside"
    if _is_about_the_archive(intents, about) and not is_only_offered:
        standing = "echo"
    elif is_unfiled or adds_a_thing or _waits_on_an_answer(ctx) or _tells_before_asking(text):
        standing = "told"
    messages.record(
        ctx.session, PERSON, text, ctx.now, standing=standing, turn_id=ctx.turn.id, about=about
    )


def record_sent(ctx: Context, agent: str, text: str, turn_id: int | None) -> None:
    turn = None if turn_id is None else ctx.session.get(Turn, turn_id)
    intents, about = (turn.intents, turn.shown) if turn else ([], [])
    standing: Standing = "echo" if _is_about_the_archive(intents, about) else "aside"
    messages.record(
        ctx.session, agent, text, ctx.now, standing=standing, turn_id=turn_id, about=about
    )


def previous(ctx: Context) -> Entry | None:
    """What the person said in the turn before this one, if that was a moment ago."""
    told = History(ctx.session).listed(Filter(since=ctx.now - FRESH_FOR), 1)
    return told[0] if told and ctx.turn and told[0].turn_id == ctx.turn.id - 1 else None


def hand_over(ctx: Context, message_id: int, note: str) -> None:
    """A note now holds this message's words, so only the note is to be found."""
    change = update(Message).filter_by(id=message_id)
    ctx.session.execute(change.values(standing="echo", about=[note]))


def _is_about_the_archive(intents: Sequence[str], about: Sequence[str]) -> bool:
    return any(
        name == "recall" or name.startswith(("note.", "note:")) for name in [*intents, *about]
    )


def _waits_on_an_answer(ctx: Context) -> bool:
    """Its words are held by a question, and would be lost with it if no answer came."""
    calls = [question.call for question in ctx.reply.questions]
    calls += [choice.call for choice in ctx.reply.choices if choice.call and ctx.reply.prompt]
    return any(gist(str(call.args.get(slot, ""))) for call in calls for slot in ("text", "title"))


def _tells_before_asking(text: str) -> bool:
    """ "The lease ends in June and I'm dreading it. What now?" is more than a question."""
    sentences = text.rstrip("?!. \n").replace("\n", ". ").split(". ")
    tells = any(not sentence.endswith("?") for sentence in sentences[:-1])
    return tells and len(words(text)) >= TELLING_WORDS
