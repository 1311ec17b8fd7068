"""Answers "what was I doing?", and keeps the marks that a person leaves for their later self."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select

from tools.breadcrumbs import trail
from tools.breadcrumbs.tables import Crumb, Kind
from tools.breadcrumbs.trail import Said, Work
from tools.calls import Call, Choice, Ref
from tools.context import Context
from tools.focus import state as focus
from tools.focus.tables import Period
from tools.focus.wording import minutes, moment
from tools.operation import ask, operation
from tools.reminders import schedule
from tools.reply import quote
from tools.steps.tables import Step
from tools.tasks.tables import Task

# A blocker that names no work belongs to what they were on this lately, and to nothing older.
IN_HAND_FOR = timedelta(hours=4)


@dataclass(frozen=True)
class Recovered:
    task: str | None
    timers: list[str]
    last_step: str | None
    next_step: str | None
    place: str | None
    blocker: str | None
    last_words: str | None


@operation("context.recover", tool="messages")
def recover(ctx: Context, which: str = "") -> Recovered:
    """What they were working on, how far they had got, and what they last said."""
    last = _last_touched(ctx)
    work = trail.named(ctx, which) if which or not last else trail.with_its_task(ctx, last[0])
    found = trail.follow(ctx, work)
    said = found.last_words if which else trail.last_words(ctx)
    timers = [] if which else _timers(ctx)
    opening = _opening(ctx, work, found.left_at)
    steps = [_dated(ctx, "Last step:", found.last_step, quoted=False)]
    steps.append(f"Next: {found.next_step.rstrip('.')}." if found.next_step else "")
    marks = [_dated(ctx, "Your marker:", found.place)]
    marks.append(_dated(ctx, "You were", found.blocker, quoted=False))
    if said and any(
        mark and mark.at == said.at and _repeats(said, mark)
        for mark in (found.place, found.blocker)
    ):
        said = None
    lines = [[opening, *timers], steps, marks, [_dated(ctx, "Your last words:", said)]]
    text = "\n".join(filter(None, (" ".join(filter(None, line)) for line in lines)))
    nothing = f"I have no trail for {quote(which)}." if which else "I have no trail to follow yet."
    if not opening and not timers and said:
        text = f"No task or focus was under way that I know of.\n{text}"
    ctx.say(text or f"{nothing} Say “focus on …” when you start something, and I'll keep one.")
    _offer_the_way_back(ctx, work)
    step, place, blocker, words = (
        each.text if each else None for each in (found.last_step, found.place, found.blocker, said)
    )
    return Recovered(work.title or None, timers, step, found.next_step, place, blocker, words)


@dataclass(frozen=True)
class Marked:
    task: str | None
    text: str


@operation("context.blocked", writes=True, intent="note.add")
def blocked(ctx: Context, text: str, how: str = "stuck on") -> Marked:
    """Keep what is in the way of the work in hand."""
    blocker = f"{how} {quote(text)}"
    work = _mark(ctx, "blocker", blocker)
    ctx.say(f"Kept{_with(work)}: {blocker}. It will be here when you come back to it.")
    ctx.did(f"noting {blocker}")
    if how == "stuck on" and work.title:
        ctx.offer(Choice("Find a small step", Call("task.breakdown", {"which": work.title})))
    return Marked(work.title or None, blocker)


@operation("context.unblocked", writes=True, intent="")
def unblocked(ctx: Context) -> Marked:
    """The blocker on the work in hand has gone."""
    work = _mark(ctx, "cleared", "")
    ctx.say(f"Good. Nothing is marked as in the way{_with(work, 'of')} now.")
    ctx.did("clearing the blocker")
    return Marked(work.title or None, "")


@operation("context.mark", writes=True, intent="note.add", tool="notes")
def mark(ctx: Context, text: str = "") -> Marked:
    """Keep where they have got to, in their own words."""
    text = text.strip() or ask(
        "Where have you got to?", slot="text", unanswered="No marker was kept."
    )
    work = _mark(ctx, "place", text)
    ctx.say(f"Your place is kept{_with(work)}: {quote(text)}.")
    ctx.did(f"the marker {quote(text)}")
    return Marked(work.title or None, text)


@operation("context.leave", writes=True, intent="")
def leave(ctx: Context) -> Marked:
    """They are called away from work that has no focus period."""
    work = in_hand(ctx) or Work("")
    trail.leave(ctx, work, ctx.now - trail.JUST_NOW, ctx.now)
    ctx.say(f"Your place is kept{_with(work)}. Say “back” when you are.")
    ctx.did("the breadcrumb")
    return Marked(work.title or None, "")


def in_hand(ctx: Context) -> Work | None:
    last = _last_touched(ctx)
    return last[0] if last and ctx.now - last[1] <= IN_HAND_FOR else None


def _mark(ctx: Context, kind: Kind, text: str) -> Work:
    work = in_hand(ctx) or Work("")
    ctx.save(Crumb(at=ctx.now, kind=kind, title=work.title, task_id=work.task_id, text=text))
    return work


def _with(work: Work, link: str = "with") -> str:
    return f" {link} {quote(work.title)}" if work.title else ""


def _last_touched(ctx: Context) -> tuple[Work, datetime] | None:
    """The running period's work, or else whatever last had a breadcrumb or a step."""
    if period := focus.running(ctx):
        return Work(period.title, period.task_id), ctx.now
    touched = []
    if crumb := trail.latest(ctx):
        touched.append((Work(crumb.title, crumb.task_id), crumb.at))
    steps = select(Task, Step.touched_at).join(Step, Step.task_id == Task.id)
    newest = steps.where(Task.state == "open").order_by(Step.touched_at.desc()).limit(1)
    touched += [(Work(task.title, task.id), at) for task, at in ctx.session.execute(newest)]
    return max(touched, key=lambda each: each[1], default=None)


def _opening(ctx: Context, work: Work, left_at: datetime | None) -> str:
    name = f"on {quote(work.title)}" if work.title else "focusing"
    task = ctx.session.get(Task, work.task_id) if work.task_id else None
    if task and task.state == "done" and task.closed_at:
        return f"You had finished {quote(task.title)}, at {moment(ctx, task.closed_at)}."
    if period := _of(work, focus.current(ctx)):
        left = f", with {minutes(period.ends_at - ctx.now)} to go" if period.ends_at else ""
        return f"You're {name}, since {moment(ctx, period.started_at)}{left}."
    if period := _of(work, focus.unsure(ctx)):
        return f"You were {name}, from {moment(ctx, period.started_at)}; it was left running."
    if left_at:
        return f"You were {name} until {moment(ctx, left_at)}."
    return f"You were {name}." if work.title and trail.has_any(ctx, work) else ""


def _of(work: Work, period: Period | None) -> Period | None:
    return period if period and work.is_same(Work(period.title, period.task_id)) else None


def _timers(ctx: Context) -> list[str]:
    running = ((timer, due) for timer, due in schedule.upcoming(ctx) if timer.is_timer)
    return [f"Your {timer.text} ends at {moment(ctx, due)}." for timer, due in running]


def _dated(ctx: Context, label: str, said: Said | None, *, quoted: bool = True) -> str:
    if said is None:
        return ""
    text = quote(said.text) if quoted else said.text.rstrip(".")
    return f"{label} {text} ({moment(ctx, said.at)})."


def _repeats(said: Said, mark: Said) -> bool:
    return mark.text.rpartition("“")[2].rstrip("”…") in said.text


def _offer_the_way_back(ctx: Context, work: Work) -> None:
    open_work = trail.still_open(ctx, work)
    if period := _of(work, focus.current(ctx)):
        ctx.show(period.ref)
    elif open_work.task_id:
        task = Ref("task", open_work.task_id)
        ctx.show(task)
        ctx.offer(Choice("Pick it back up", Call("focus.start", {"what": str(task)}), affirms=True))
    elif work.title and not work.task_id and trail.has_any(ctx, work):
        ctx.offer(
            Choice("Pick it back up", Call("focus.start", {"what": work.title}), affirms=True)
        )
