"""Finds the stretches of a day that no timer covered, and what the person said and did in them."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from sqlalchemy import select

from memory.messages import PERSON, Message
from tools.calls import Call, Choice
from tools.clients import roster
from tools.clients.roster import Account
from tools.context import Context
from tools.focus import state as focus
from tools.hours import record, tracking
from tools.reply import in_hours, quote
from tools.tasks.tables import Task
from tools.when import clock

# Less than this is a kettle and a stretch.
SHORTEST = timedelta(minutes=30)
# A longer one is seldom all one thing, so only the part around the signs of work is offered.
LONGEST_WHOLE = timedelta(hours=3)


@dataclass(frozen=True)
class Sign:
    at: datetime
    text: str
    # "said" or "finished".
    verb: str
    account: Account | None


@dataclass(frozen=True)
class Gap:
    start: datetime
    end: datetime
    signs: list[Sign]

    @property
    def minutes(self) -> int:
        return round((self.end - self.start) / timedelta(minutes=1))

    @property
    def account(self) -> Account | None:
        """Whom it was likely for."""
        return next((sign.account for sign in self.signs if sign.account), None)

    def words(self, ctx: Context) -> str:
        frame = ctx.frame
        sign = min(self.signs, key=lambda sign: sign.account is None, default=None)
        hours = f"{clock(self.start, frame)} to {clock(self.end, frame)}"
        then = f" At {clock(sign.at, frame)} you {sign.verb} {quote(sign.text)}." if sign else ""
        return f"{hours} ({in_hours(self.minutes)}) had no timer.{then}"

    def offer(self, ctx: Context, account: Account) -> Choice:
        times = " to ".join(f"{ctx.local(at):%H:%M}" for at in (self.start, self.end))
        args = {
            "client": str(account.client.ref),
            "project": account.project_name,
            "length": times,
            "when": ctx.frame.day_of(self.start).isoformat(),
        }
        label = f"Add {in_hours(self.minutes)} from {clock(self.start, ctx.frame)} to {account}"
        return Choice(label, Call("hours.add", args))


def on(ctx: Context, day: date) -> list[Gap]:
    dawn, dusk = ctx.start_of(day), min(ctx.start_of(day + timedelta(days=1)), ctx.now)
    signs = _signs(ctx, dawn, dusk)
    gaps, free_from = [], dawn
    for start, end in [*_covered(ctx, day, dawn, dusk), (dusk, dusk)]:
        inside = [sign for sign in signs if free_from < sign.at < start]
        first, last = free_from, start
        if first == dawn or last == dusk or last - first > LONGEST_WHOLE:
            # The day's own ends say nothing of when work began or stopped.
            worked = [sign.at for sign in inside if sign.account] or [first]
            is_near = (worked[0] - first <= SHORTEST, last - worked[-1] <= SHORTEST)
            first = first if first != dawn and is_near[0] else worked[0]
            last = last if last != dusk and is_near[1] else worked[-1]
        if last - first >= SHORTEST:
            first, last = (at.replace(second=0, microsecond=0) for at in (first, last))
            gaps.append(Gap(first, last, inside))
        free_from = max(free_from, end)
    return gaps


def _covered(
    ctx: Context, day: date, dawn: datetime, dusk: datetime
) -> list[tuple[datetime, datetime]]:
    periods = [p for p in focus.since(ctx, dawn - timedelta(days=1)) if p.state != "uncounted"]
    # One that was left running has a question of its own.
    ends = [period.started_at for period in periods[1:]] + [dusk] * bool(periods)
    spans = [
        (period.started_at, period.ended_at or end)
        for period, end in zip(periods, ends, strict=True)
        if period.ended_at or period.started_at >= dawn
    ]
    spans += [
        (stint.started_at, stint.started_at + timedelta(minutes=stint.minutes))
        for stint in record.between(ctx, day, day)
        if stint.started_at
    ]
    return sorted((start, end) for start, end in spans if end > dawn and start < dusk)


def _signs(ctx: Context, start: datetime, end: datetime) -> list[Sign]:
    told = select(Message).filter_by(speaker=PERSON, standing="told", about=[])
    done = select(Task).filter_by(state="done").where(Task.closed_at.between(start, end))
    signs = [
        Sign(message.at, message.text, "said", _whose(ctx, message.text))
        for message in ctx.session.scalars(told.where(Message.at.between(start, end)))
    ]
    signs += [
        Sign(task.closed_at, task.title, "finished", _whose(ctx, task.title))
        for task in ctx.session.scalars(done)
        if task.closed_at
    ]
    return sorted(signs, key=lambda sign: sign.at)


def _whose(ctx: Context, text: str) -> Account | None:
    return None if tracking.is_paperwork(text) else roster.account_in(ctx, text)
