"""Learning a wording, listing those learned, and unlearning one."""

from dataclasses import dataclass

from sqlalchemy import select

from tools.calls import Call
from tools.context import Context
from tools.operation import Refusal, operation
from tools.reply import numbered, quote
from tools.wordings.known import key
from tools.wordings.tables import Wording

# Longer than this, a message is never sent twice.
MAX_WORDS = 25
# Years of corrections, and still quick to look through for a message that matched nothing.
MOST_KEPT = 500


@dataclass(frozen=True)
class Wordings:
    wordings: list[str]


@operation("wording.learn", writes=True, intent="")
def learn(ctx: Context, text: str, calls: list[Call]) -> Wordings:
    """From now on, these words stand for these calls. Past the limit, the oldest gives way."""
    if not calls or not 0 < len(key(text).split()) <= MAX_WORDS:
        return Wordings([])
    kept = _learned(ctx)
    for old in kept:
        if old.words == key(text) or old in kept[MOST_KEPT - 1 :]:
            ctx.session.delete(old)
    ctx.session.flush()
    stored = [{"op": call.op, "args": call.args} for call in calls]
    ctx.save(Wording(text=text, words=key(text), calls=stored, learned_at=ctx.now))
    ctx.footnote(f"I'll know {quote(text)} next time.")
    ctx.did(f"learning {quote(text)}")
    return Wordings([text])


@operation("wording.list", intent="")
def list_learned(ctx: Context) -> Wordings:
    """The wordings that the person has taught, the newest first."""
    texts = [wording.text for wording in _learned(ctx)]
    if texts:
        ctx.say(f"You've taught me:\n{numbered([quote(text) for text in texts])}")
        ctx.say("“Unlearn” and the words drops one.")
    else:
        ctx.say("Nothing yet. If I misread you, say “no, I meant …” and I'll know next time.")
    return Wordings(texts)


@operation("wording.unlearn", writes=True, intent="")
def unlearn(ctx: Context, text: str = "") -> Wordings:
    """Drop a learned wording, named by its words or its place. With neither, the newest."""
    kept = _learned(ctx)
    named = [w for at, w in enumerate(kept, 1) if key(text) in (w.words, str(at), "")]
    if not named:
        raise Refusal("I haven't learned that, so nothing has changed.")
    ctx.session.delete(named[0])
    ctx.say(f"{quote(named[0].text)} no longer means anything special.")
    ctx.did(f"unlearning {quote(named[0].text)}")
    return Wordings([named[0].text])


def _learned(ctx: Context) -> list[Wording]:
    return list(ctx.session.scalars(select(Wording).order_by(Wording.id.desc())))
