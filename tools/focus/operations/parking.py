"""Putting a stray thought down without leaving the work, and getting it back afterwards."""

from dataclasses import dataclass

from sqlalchemy import select, update

from tools import executor
from tools.calls import Call, Choice
from tools.context import Context
from tools.focus import periods, state
from tools.focus.tables import Thought
from tools.operation import Refusal, ask, operation
from tools.reply import count, quote, series

# More than this is a wall of text at the very moment they are tired.
MOST_NAMED = 5

TO_THE_LIST = Choice("Add parked to my list", Call("focus.list_parked"))


@dataclass(frozen=True)
class Parked:
    thoughts: list[str]


@operation("focus.park", writes=True, intent="note.add", tool="tasks")
def park(ctx: Context, text: str = "") -> Parked:
    """Hold a thought until the period ends. It is a note too, so it can't get lost."""
    text = text.strip() or ask("What shall I park?", slot="text", unanswered="Nothing was parked.")
    executor.run(ctx, Call("recall.insert", {"text": text}), aloud=False)
    ctx.save(Thought(at=ctx.now, text=text))
    if now := state.current(ctx):
        onward = f"Back to {quote(now.title)}." if now.title else "Carry on."
        ctx.say(f"Parked {quote(text)} until the end. {onward}")
        ctx.show(now.ref)
    elif periods.resting(ctx):
        ctx.say(f"Parked {quote(text)} until the end.")
    else:
        ctx.say(f"Parked {quote(text)}. “What did I park?” brings it back.")
    ctx.did(f"parking {quote(text)}")
    return Parked([text])


@operation("focus.parked", intent="recall")
def parked(ctx: Context) -> Parked:
    """The thoughts that are parked, and those last handed back."""
    texts = [thought.text for thought in _at_hand(ctx)]
    if texts:
        ctx.say("\n".join(["Parked:", *(f"- {quote(text)}" for text in texts)]))
        ctx.offer(TO_THE_LIST)
    else:
        ctx.say("Nothing is parked. Older thoughts are among your notes.")
    return Parked(texts)


@operation("focus.list_parked", writes=True, intent="task.add")
def list_parked(ctx: Context) -> Parked:
    """Make a task of each thought that is parked or was last handed back."""
    thoughts = _at_hand(ctx)
    if not thoughts:
        raise Refusal("Nothing is parked, so nothing has changed.")
    for thought in thoughts:
        executor.run(ctx, Call("task.add", {"title": thought.text}))
        thought.state = "filed"
    return Parked([thought.text for thought in thoughts])


def hand_back(ctx: Context) -> list[Choice]:
    """Return what is parked in the reply, and give the quick answer that goes with it."""
    line = collect(ctx)
    if line:
        ctx.footnote(line)
    return [TO_THE_LIST] if line else []


def collect(ctx: Context) -> str:
    """Take what is parked out of the lot, as one line."""
    thoughts = list(ctx.session.scalars(select(Thought).filter_by(state="parked")))
    if not thoughts:
        return ""
    # The lot that was handed back before lives on as notes.
    ctx.session.execute(update(Thought).filter_by(state="returned").values(state="filed"))
    for thought in thoughts:
        thought.state = "returned"
    names = [quote(thought.text) for thought in thoughts[:MOST_NAMED]]
    if rest := thoughts[MOST_NAMED:]:
        names.append(f"{count(len(rest), 'other')} (say “parked”)")
    return f"You parked {series(names)}."


def _at_hand(ctx: Context) -> list[Thought]:
    query = select(Thought).where(Thought.state.in_(["parked", "returned"])).order_by(Thought.id)
    return list(ctx.session.scalars(query))
