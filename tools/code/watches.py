"""What a task sets off: a suggestion when it is taken up, and a scan when it is finished."""

from sqlalchemy import select

from tools import signals
from tools.attention.state import is_bad_week
from tools.calls import Ref
from tools.code import keeping
from tools.code.tables import Origin, Rescan
from tools.context import Context
from tools.patterns import store
from tools.patterns.suggestions import MENTIONS_APART
from tools.tasks.tables import Task
from tools.words import gist

_OPENING = "From your code:"
# "Return the library books" shares a word with many a habit, so a task must also sound like code.
_PROGRAMMING = gist(
    "code bug refactor implement endpoint api function module script repo backend frontend "
    "webhook parser cli database sql exception retry handler logging python javascript "
    "typescript golang java php"
)


@signals.taken_up.listen
def _suggest(ctx: Context, job: signals.TakenUp) -> None:
    if (
        job.how == "planned"
        or ctx.visible is not None
        or not ctx.session.scalar(select(Origin.id).limit(1))
    ):
        return
    if any(note.startswith(_OPENING) for note in ctx.reply.footnotes):
        return
    if not (gist(job.title) & _PROGRAMMING or keeping.tied_to(ctx, job.title)):
        return
    if ctx.person.is_resting(ctx.now) or is_bad_week(ctx):
        return
    for pattern in keeping.matching(ctx, job.title, keeping.IN_NAME)[:1]:
        use = store.use_of(ctx, pattern)
        is_recent = use.mentioned_at and ctx.now - use.mentioned_at < MENTIONS_APART
        for sign in [] if is_recent else store.evidence(ctx, pattern):
            ctx.footnote(f"{_OPENING} {pattern.text}, as in {sign.place}.")
            use.times, use.mentioned_at = use.times + 1, ctx.now


@signals.closed.listen
def _scan_again(ctx: Context, thing: Ref) -> None:
    task = ctx.session.get(Task, thing.id) if thing.kind == "task" else None
    if task and task.state == "done":
        for origin in keeping.tied_to(ctx, task.title):
            ctx.save(Rescan(origin=origin.id, asked_at=ctx.now))
