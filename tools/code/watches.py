"""What a turn sets off: a suggestion for a task, a scan after one, and privacy for an example."""

from sqlalchemy import select

from tools import signals
from tools.attention.state import is_bad_week
from tools.calls import Ref
from tools.code import relevance
from tools.code.tables import Origin, Rescan
from tools.context import Context
from tools.patterns import store
from tools.patterns.tables import Pattern
from tools.tasks.tables import Task

_OPENING = "From your code:"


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
    # "Renew the library card" may share a word with a habit, so the task must also be about code.
    if not (relevance.sounds_like_code(job.title) or relevance.tied_to(ctx, job.title)):
        return
    if ctx.person.is_resting(ctx.now) or is_bad_week(ctx):
        return
    for pattern in relevance.matching(ctx, job.title, unasked=True)[:1]:
        for sign in store.evidence(ctx, pattern) if store.may_mention(ctx, pattern) else []:
            ctx.footnote(f"{_OPENING} {pattern.text}, as in {sign.place}.")
            store.mentioned(ctx, pattern)


@signals.closed.listen
def _scan_again(ctx: Context, thing: Ref) -> None:
    task = ctx.session.get(Task, thing.id) if thing.kind == "task" else None
    if task and task.state == "done":
        for origin in relevance.tied_to(ctx, task.title):
            ctx.save(Rescan(origin=origin.id, asked_at=ctx.now))


@signals.heard.listen
def _keep_out_of_history(ctx: Context, _: None) -> None:
    """The history goes to a model, even one that is set later. An example comes with its place."""
    shown = (ctx.session.get(Pattern, ref.id) for ref in ctx.reply.shown if ref.kind == "pattern")
    places = [
        sign.place for p in shown if p and p.area == "code" for sign in store.evidence(ctx, p)
    ]
    ctx.reply.private |= any(place in line.text for place in places for line in ctx.reply.lines)
