"""Leaves breadcrumbs on a piece of work, and reads them back."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select

from memory.messages import PERSON, Message
from tools.breadcrumbs.tables import Crumb
from tools.context import Context
from tools.focus import state as focus
from tools.focus.wording import moment
from tools.refs import NAMED
from tools.reply import quote
from tools.steps import state as steps
from tools.tasks.lists import LIST
from tools.tasks.tables import Task
from tools.words import gist

# A project can be dropped for a season and picked up again. Older than that, it is a new start.
LOOK_BACK = timedelta(days=90)
MOST_CRUMBS = 300
# A marker or a blocker is likely to hold through the next working day.
STILL_NEWS = timedelta(days=2)
# "Park that" is about a message no older than this.
JUST_NOW = timedelta(minutes=5)
# Enough to see past a run of "ok" and "what was I doing?".
MOST_MESSAGES = 20

# Words that steer Pattern, and say nothing of the work.
_STEERING = gist(
    "ok okay k yes yeah yep no nope hi hey hello thanks thank cheers lol ugh hmm wait um oh back "
    "resume pause break brb stop undo keep going focus tasks today help next got interrupted "
    "distracted sidetracked drifted leaving heading popping stepping out off away now go gotta "
    "gtg g2g bye loo toilet bathroom wee pee lunch dinner coffee tea snack door doorbell need fine "
    "taking min mins minutes sec park done finished stopped"
)
# Whatever follows these is where they went, and not where they were.
_AWAY = re.compile(
    r"\b(?:brb|bbl|afk|gtg|g2g|be right back)\b|\bstopped (?:at|around|about)\b", re.I
)
_LOST = re.compile(
    r"\b(?:what|wat|wtf|where)\b.{0,20}\b(?:was i|were we|i was|did i leave|am i)\b"
    r"|\blost my (?:place|thread|train)|\bcatch me up\b",
    re.I,
)


@dataclass(frozen=True)
class Work:
    """A task, or something that they only named."""

    title: str
    task_id: int | None = None

    def is_same(self, other: "Work") -> bool:
        if self.task_id and other.task_id:
            return self.task_id == other.task_id
        return gist(self.title) == gist(other.title)


@dataclass(frozen=True)
class Said:
    text: str
    at: datetime


@dataclass(frozen=True)
class Trail:
    left_at: datetime | None
    last_step: Said | None
    next_step: str | None
    place: Said | None
    blocker: Said | None
    last_words: Said | None


def named(ctx: Context, title: str) -> Work:
    """The task that these words surely name, or else the words themselves."""
    if not title:
        return Work("")
    match = LIST.match(ctx, title)
    points = not gist(title)
    if points and not ctx.floor.fresh("task", ctx.now):
        last = focus.latest(ctx) if ctx.floor.fresh("focus", ctx.now) else None
        return Work(last.title, last.task_id) if last else Work("")
    if match.sure and len(match.things) == 1 and (points or match.score >= NAMED - 0.1):
        return Work(match.things[0].label, match.things[0].ref.id)
    # "Acme" goes back to "the acme proposal", if nothing else that they worked on has the word.
    earlier = {c.title for c in _crumbs(ctx) if not c.task_id and gist(title) <= gist(c.title)}
    return Work(earlier.pop() if len(earlier) == 1 else title)


def with_its_task(ctx: Context, work: Work) -> Work:
    """Work that was only named may have joined the list since."""
    tasks = (Work(thing.label, thing.ref.id) for thing in LIST.all(ctx))
    return next((task for task in tasks if work.title and task.is_same(work)), work)


def is_known(ctx: Context, title: str) -> bool:
    work = named(ctx, title)
    return bool(work.task_id or (work.title and _crumbs_of(ctx, work)))


def has_any(ctx: Context, work: Work) -> bool:
    return bool(_crumbs_of(ctx, work) or (work.task_id and steps.steps_of(ctx, work.task_id)))


def still_open(ctx: Context, work: Work) -> Work:
    """The work under its present title, and without its task if that has left the list."""
    work = with_its_task(ctx, work)
    task = ctx.session.get(Task, work.task_id) if work.task_id else None
    return Work(task.title, task.id) if task and task.state == "open" else Work(work.title)


def leave(ctx: Context, work: Work, since: datetime, at: datetime) -> None:
    """Note that they broke off, with the last thing they had said of their own accord."""
    query = (
        select(Message).where(Message.at.between(since, at)).filter_by(standing="told", about=[])
    )
    said = ctx.session.scalars(query.order_by(Message.at.desc(), Message.id.desc()))
    words = next((message.id for message in said.all() if _is_telling(message)), None)
    ctx.save(Crumb(at=at, kind="left", title=work.title, task_id=work.task_id, message_id=words))


def sweep(ctx: Context, work: Work, after: datetime, until: datetime) -> None:
    """Take back the times at which they seemed to have left this work."""
    for crumb in _crumbs_of(ctx, work):
        if crumb.kind == "left" and after < crumb.at <= until:
            ctx.session.delete(crumb)


def follow(ctx: Context, work: Work) -> Trail:
    crumbs = _crumbs_of(ctx, work)
    left = next((c for c in crumbs if c.kind == "left"), None)
    place = next((c for c in crumbs if c.kind == "place"), None)
    blocker = next((c for c in crumbs if c.kind in ("blocker", "cleared")), None)
    message = ctx.session.get(Message, left.message_id) if left and left.message_id else None
    step = steps.last_done_step(ctx, work.task_id) if work.task_id else None
    task = ctx.session.get(Task, work.task_id) if work.task_id else None
    if task and task.state == "done":
        return Trail(left.at if left else None, None, None, None, None, None)
    return Trail(
        left_at=left.at if left else None,
        last_step=Said(*step) if step else None,
        next_step=steps.current_step(ctx, work.task_id) if work.task_id else None,
        place=Said(place.text, place.at) if place else None,
        blocker=Said(blocker.text, blocker.at) if blocker and blocker.kind == "blocker" else None,
        last_words=Said(message.text, message.at) if message else None,
    )


def way_back(ctx: Context, work: Work) -> str:
    """One line on where they left this work, or nothing if there is nothing to tell."""
    if not work.title:
        return ""
    found = follow(ctx, work)
    leavings = [crumb.at for crumb in _crumbs_of(ctx, work) if crumb.kind == "left"]
    # What an earlier return has shown them already is repeated only while it is recent.
    news = min(leavings[1], ctx.now - STILL_NEWS) if len(leavings) > 1 else ctx.now - LOOK_BACK
    told = [each for each in (found.place, found.last_words) if each and each.at >= news]
    parts = [f"You said {quote(max(told, key=lambda said: said.at).text)}."] if told else []
    if found.blocker and found.blocker.at >= news:
        parts.append(f"You were {found.blocker.text}.")
    if found.next_step:
        parts.append(f"Next step: {found.next_step.rstrip('.')}.")
    if found.left_at and (parts or ctx.now - found.left_at > timedelta(hours=1)):
        parts.insert(0, f"You left it at {moment(ctx, found.left_at)}.")
    return " ".join(parts)


def last_words(ctx: Context) -> Said | None:
    """The last thing they said that had anything in it."""
    query = select(Message).filter_by(speaker=PERSON).order_by(Message.id.desc())
    for message in ctx.session.scalars(query.limit(MOST_MESSAGES)):
        if _is_telling(message):
            return Said(message.text, message.at)
    return None


def just_said(ctx: Context) -> str:
    """Their last message, if it was a moment ago and nothing was made of it."""
    query = select(Message).filter_by(speaker=PERSON).order_by(Message.id.desc())
    last = ctx.session.scalar(query.limit(1))
    if last is None or last.standing != "told" or last.about or ctx.now - last.at > JUST_NOW:
        return ""
    return last.text if _is_telling(last) else ""


def latest(ctx: Context) -> Crumb | None:
    return next(iter(_crumbs(ctx)), None)


def _is_telling(message: Message) -> bool:
    meaning = {word for word in gist(message.text) - _STEERING if not word.isdigit()}
    return bool(meaning) and not _LOST.search(message.text) and not _AWAY.search(message.text)


def _crumbs_of(ctx: Context, work: Work) -> list[Crumb]:
    # Work with no name is not the same work from one day to the next.
    since = ctx.now - (LOOK_BACK if work.title else timedelta(days=1))
    return [c for c in _crumbs(ctx) if c.at >= since and work.is_same(Work(c.title, c.task_id))]


def _crumbs(ctx: Context) -> list[Crumb]:
    """Newest first."""
    query = select(Crumb).where(Crumb.at >= ctx.now - LOOK_BACK)
    newest = query.order_by(Crumb.at.desc(), Crumb.id.desc()).limit(MOST_CRUMBS)
    return list(ctx.session.scalars(newest))
