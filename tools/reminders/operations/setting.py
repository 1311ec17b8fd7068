"""Setting reminders, and listing them."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice
from typing import Annotated, NoReturn

from pydantic import Field
from sqlalchemy import select

from tools import signals
from tools.context import Context
from tools.operation import Refusal, ask, operation
from tools.reminders import nagging, request, schedule, wording
from tools.reminders.results import Reminders, Scheduled
from tools.reminders.tables import Occurrence, Reminder
from tools.reply import Entry, brief, numbered, quote
from tools.when import ImpossibleTime, Recurrence, When, clock, distance, length, on_day, stamp

# "Before 11" rings this much before it.
HEAD_START = timedelta(minutes=15)
# "At 3:00", sent at 3:00:20, means now and not a mistake.
JUST_NOW = timedelta(minutes=1)
# A repeat this frequent "until it's done" is one job with a chosen gap, not a routine.
LONGEST_NAG_GAP = timedelta(hours=6)
# "Nag me" at gaps this short is one job too, even with no "until".
SHORT_NAG_GAP = timedelta(minutes=30)

# "At 3 and an hour before" rings at both.
_AND_BEFORE = re.compile(r"(?:(?!before).)*\d[^\W\d]*(?:\s[ap]m)?,?\sand\s(?!a\shalf)", re.I)
# Left in the subject, this may be the hour, so the default one would be a guess.
_UNREAD_HOUR = re.compile(r"\bat\s+\d{1,2}\b", re.IGNORECASE)


@operation(
    "reminder.add", writes=True, tool="reminders", withheld=("about", "when_so_far"), slash="remind"
)
def add(
    ctx: Context,
    text: str = "",
    when: str = "",
    nag: bool = False,
    about: Annotated[str, Field(pattern=r"^[a-z]+:[0-9]{1,15}$")] | None = None,
    when_so_far: str = "",
) -> Scheduled:
    """Remind the person. `when` is in their words: "tomorrow at 2", "every day at 8am".

    Without `when`, the time is looked for in `text`. With `nag`, it repeats until it is done.
    """
    asked = understand(ctx, text, when, when_so_far, nag)
    reminder = Reminder(
        text=asked.subject,
        created_at=ctx.now,
        zone=ctx.person.zone,
        leads=[0],
        nags=asked.nags,
        about=about,
    )
    turn = plan(ctx, reminder, asked, [0]) if asked.when else _nag_from_now(ctx, reminder)
    _read_back(ctx, turn)
    signals.planned.send(ctx, reminder.ref)
    return Scheduled.of(ctx, reminder, turn.ring_at)


def understand(ctx: Context, text: str, when: str, so_far: str, nag: bool) -> request.Request:
    try:
        asked = request.parse(text, ctx.frame, with_time=not when)
        found = request.read_when(when, ctx.frame, so_far=so_far) if when else asked.when
    except ImpossibleTime as error:
        if when:
            _ask_when(request.tidy(text), nag, f"{error} When instead?")
        raise Refusal(f"{str(error).rstrip('.')}, so nothing is set.") from error
    nag = nag or asked.nags
    if not asked.subject:
        ask(
            "What should I remind you about?",
            slot="text",
            unanswered="That reminder had nothing to say yet, so it isn't set.",
            when=when or _pinned(asked),
            nag=nag,
        )
    if found is None and (when or not nag):
        _ask_when(asked.subject, nag, f"When should I remind you about {quote(asked.subject)}?")
    return request.Request(asked.subject, found, when or asked.when_words, nag, asked.until_done)


def _pinned(asked: request.Request) -> str:
    """The time in a form that won't drift while a question waits: "in 10" counts from now."""
    when = asked.when
    return when.at.isoformat() if when and when.at and when.offset else asked.when_words


def _ask_when(subject: str, nag: bool, prompt: str, so_far: str = "") -> NoReturn:
    ask(
        prompt,
        slot="when",
        expects="when",
        unanswered=f"{quote(subject)} has no time yet, so it isn't set.",
        text=subject,
        nag=nag,
        when_so_far=so_far,
    )


def plan(ctx: Context, reminder: Reminder, asked: request.Request, leads: list[int]) -> Occurrence:
    """Save it with its first turn. `leads` hold unless the words name others."""
    when = asked.when
    assert when is not None
    reminder.leads = sorted({int(lead.total_seconds()) for lead in when.leads}) or leads
    if not when.leads and re.search(r"\bbefore\s+\d", asked.when_words, re.IGNORECASE) and when.at:
        reminder.leads = [int(HEAD_START.total_seconds())]
    if when.leads and _AND_BEFORE.match(asked.when_words):
        reminder.leads = [0, *reminder.leads]
    reminder.counts_down = when.offset is not None and when.offset < timedelta(days=1)
    if when.repeat:
        at = _first_of_repeat(ctx, reminder, when.repeat, asked)
    elif asked.nags and when.day == ctx.frame.today:
        return _nag_from_now(ctx, reminder)
    else:
        at = _one_off(ctx, when, asked, is_event=reminder.event_minutes is not None)
    _refuse_twin(ctx, reminder, at)
    return schedule.plan(ctx, ctx.save(reminder), at)


def _first_of_repeat(
    ctx: Context, reminder: Reminder, repeat: Recurrence, asked: request.Request
) -> datetime:
    reminder.repeat = repeat if repeat.times else repeat.at_times(schedule.default_hour(ctx))
    turns = list(islice(schedule.slots(reminder, ctx.now), 2))
    if not turns:
        _ask_when(asked.subject, asked.nags, "That repeat would already be over. When instead?")
    first, gap = turns[0], turns[-1] - turns[0]
    is_one_job = asked.until_done or (
        asked.nags and repeat.unit == "minute" and gap <= SHORT_NAG_GAP
    )
    if is_one_job and timedelta(0) < gap <= LONGEST_NAG_GAP:
        reminder.repeat, reminder.nag_seconds = None, int(gap.total_seconds())
    elif repeat.unit == "minute" and repeat.closes is None and repeat.until is None:
        ctx.footnote("That runs through the night too. Add “between 9 and 9” if it shouldn't.")
    elif not repeat.times:
        _mention_default(ctx, first)
    return first


def _one_off(ctx: Context, when: When, asked: request.Request, *, is_event: bool) -> datetime:
    thing = quote(asked.subject)
    if when.at is not None:
        at = when.at
    elif when.day is None:
        _ask_when(asked.subject, asked.nags, f"When is {thing} itself?", asked.when_words)
    else:
        at = on_day(when.day, schedule.default_hour(ctx), ctx.frame)
        hour_matters = when.leads and min(when.leads) < timedelta(days=1)
        if hour_matters or _UNREAD_HOUR.search(asked.subject):
            _ask_when(asked.subject, asked.nags, f"What time is {thing}?", asked.when_words)
        if at <= ctx.now and when.day >= ctx.frame.today:
            _ask_when(asked.subject, asked.nags, f"What time today for {thing}?", asked.when_words)
    if at < ctx.now - JUST_NOW:
        _ask_when(asked.subject, asked.nags, f"That would be {stamp(at, ctx.frame)}. When instead?")
    if when.at is None and not is_event:
        _mention_default(ctx, at)
    return at


def _mention_default(ctx: Context, at: datetime) -> None:
    ctx.footnote(f"I picked {clock(at, ctx.frame)}; send another time to change it.")


def _essence(text: str) -> list[str]:
    return [word for word in text.casefold().split() if word not in ("my", "the")]


def _refuse_twin(ctx: Context, new: Reminder, at: datetime) -> None:
    for turn in ctx.session.scalars(select(Occurrence).filter_by(state="waiting", at=at)):
        old = turn.reminder
        same = (_essence(old.text), old.rule, old.leads, old.nags, old.about)
        if same == (_essence(new.text), new.rule, new.leads, new.nags, new.about):
            ctx.show(old.ref)
            raise Refusal(f"{quote(old.text)} is already set: {wording.schedule_of(ctx, turn)}.")


def _nag_from_now(ctx: Context, reminder: Reminder) -> Occurrence:
    turn = schedule.plan(ctx, ctx.save(reminder), ctx.now)
    turn.state, turn.rang_at = "rung", ctx.now
    turn.ring_at = nagging.after_rest(ctx, ctx.now + nagging.FIRST_NAG, nights=False)
    return turn


def _read_back(ctx: Context, turn: Occurrence) -> None:
    reminder, when = turn.reminder, wording.schedule_of(ctx, turn)
    opening = ctx.vary("I'll remind you:", "Set:", "It's on my clock:")
    entry = Entry("I'll remind you:", f"{brief(reminder.text)}: {when}", reminder.ref)
    ctx.say(f"{opening} {quote(reminder.text)}, {when}.", entry)
    if reminder.nags:
        mention_nagging(ctx, reminder)
    mention_staying_awake(ctx)
    ctx.did(f"the reminder {quote(reminder.text)}")
    ctx.show(reminder.ref)


def mention_nagging(ctx: Context, reminder: Reminder) -> None:
    gap = reminder.nag_seconds
    pace = f"every {length(timedelta(seconds=gap))}" if gap else "at widening gaps"
    ctx.footnote(f"I'll keep on {pace}, except at night, until you say “done” or “stop”.")


def mention_staying_awake(ctx: Context) -> None:
    if ctx.floor.first_time("zone"):
        ctx.footnote(
            f"That's {ctx.person.zone} time. If you're elsewhere, tell me: “I'm in Lisbon”."
        )
    if ctx.floor.first_time("rings only while awake"):
        ctx.footnote(
            "I can only ring while this machine is awake. If it's asleep then, "
            "you'll get it when it wakes, marked late."
        )


@dataclass(frozen=True)
class Listed(Reminders):
    timers: list[Scheduled]


@operation("reminder.list", tool="reminders")
def list_all(ctx: Context) -> Listed:
    """Everything that is going to ring, soonest first, and what rang lately with no answer."""
    ahead = schedule.upcoming(ctx)
    rang = schedule.unanswered(ctx)
    lines = [wording.listing(ctx, reminder, due) for reminder, due in ahead]
    lines += [
        f"{brief(t.reminder.text)}: rang {distance(t.at, ctx.frame)}, still open" for t in rang
    ]
    if lines:
        ctx.say(f"Your reminders:\n{numbered(lines)}")
        ctx.show_list([*(r.ref for r, _ in ahead), *(turn.reminder.ref for turn in rang)])
    else:
        ctx.say("No reminders are set.")
    return Listed(
        reminders=[Scheduled.of(ctx, r, due) for r, due in ahead if not r.is_timer],
        timers=[Scheduled.of(ctx, r, due) for r, due in ahead if r.is_timer],
    )


@operation("reminder.show", intent="reminder.list")
def show(ctx: Context, which: str) -> Reminders:
    """When a reminder, named loosely, will ring."""
    meant = {thing.ref for thing in schedule.REMINDERS.match(ctx, which).things}
    ahead = [(r, due) for r, due in schedule.upcoming(ctx) if r.ref in meant]
    if not ahead:
        ctx.say(f"I have no reminder set for {quote(which)}.")
    for reminder, due in ahead:
        line = wording.listing(ctx, reminder, due)
        # Of an event, its own time is wanted, and not its warning's.
        is_event = reminder.event_minutes is not None
        at = max(due, schedule.current_turn(ctx, reminder).at) if is_event else due
        alone = f"{quote(reminder.text)} is set for {stamp(at, ctx.frame)}."
        ctx.say(alone, Entry("These are set:", line, reminder.ref))
        ctx.show(reminder.ref)
    return Reminders([Scheduled.of(ctx, r, due) for r, due in ahead])
