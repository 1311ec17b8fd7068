"""A plan for a day or part of one: open tasks, at buffered lengths, between the fixed things."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from sqlalchemy import select

from tools import events, signals
from tools.briefings.day import planned_between
from tools.calls import Ref
from tools.context import Context
from tools.estimates.buffer import rounded_up
from tools.estimates.lengths import planned_length
from tools.estimates.wording import span
from tools.groups import roster
from tools.groups.settings import PLANNING
from tools.operation import Refusal, operation
from tools.planning import fitting, fixed, outings, trips
from tools.planning.draft import Draft, Job, Window
from tools.planning.fitting import Block
from tools.reminders import schedule
from tools.reminders.medication import is_about_medication
from tools.reminders.tables import ALL_DAY, Reminder
from tools.reply import brief, quote, series
from tools.tasks.lists import tasks_in
from tools.tasks.tables import Task
from tools.when import amend, clock, day_name, distance, on_day, read
from tools.words import words

# An ordinary working day. "Until 9pm" moves the end.
DAY_STARTS, DAY_ENDS = time(9), time(18)
PARTS = {
    "morning": (DAY_STARTS, time(12)),
    "afternoon": (time(12), DAY_ENDS),
    "evening": (DAY_ENDS, time(22)),
}
# With less than this left, "my day" takes in the evening, and after that it means tomorrow.
WORTH_PLANNING = timedelta(hours=1)
# Someone who asks for tonight after the evening is over means to stay up.
LATE_STRETCH = timedelta(hours=3)
LUNCH_FROM, LUNCH_BY, LUNCH = time(12, 30), time(14, 30), timedelta(minutes=30)
# More than this is the whole list again, with times on it.
MOST_TASKS, MOST_ON_A_LOW_DAY = 5, 2
MOST_NAMED = 3
# A shorter gap goes on getting set up.
WORTH_STARTING = timedelta(minutes=20)
# Enough to fill any day, and it bounds the work on a long list.
MOST_WEIGHED = 30


@dataclass(frozen=True)
class DayPlan:
    blocks: list[Block]
    left_out: list[str]


@operation("plan.day", intent="agenda", tool="tasks")
def plan_day(ctx: Context, when: str = "", part: str = "", until: str = "") -> DayPlan:
    """Suggest what to do when, and say what doesn't fit. It sets nothing."""
    window = _window(ctx, when, part, until)
    events.consult(ctx)
    blocks = _fixed_things(ctx, window)
    jobs = [Job(task) for task in _in_order(ctx, window)]
    if not blocks and not jobs:
        ctx.say(f"Nothing is fixed {_name(ctx, window)}, and no task is waiting for a slot.")
        return DayPlan([], [])
    blocks += _lunch(ctx, window, blocks) if jobs else []
    draft = Draft(window, list(blocks), jobs, wish=ctx.lead_up)
    draft = ctx.council.plan(ctx, roster.named(ctx, PLANNING), draft)
    placed: dict[Block, Job] = {}
    too_long: list[Job] = []
    for job in draft.jobs[:MOST_WEIGHED]:
        if len(placed) == (MOST_ON_A_LOW_DAY if draft.is_light else MOST_TASKS):
            break
        if job.waits:
            continue
        needs = _length(ctx, job)
        text = f"{brief(job.task.title, 70)} ({span(needs)})"
        if block := fitting.place(text, needs, window.start, window.end, blocks):
            blocks.append(block)
            placed[block] = job
        else:
            too_long.append(job)
    blocks.sort(key=lambda block: block.start)
    if blocks and blocks[-1].text == "lunch":
        blocks.pop()
    _read_out(ctx, window, blocks, is_low=draft.is_light)
    if way_in := next((placed[b] for b in blocks if b in placed and placed[b].step), None):
        ctx.say(f"The way into {quote(brief(way_in.task.title, 70))}: {way_in.step}")
    left_out = [job.task for job in draft.jobs if job not in placed.values()]
    _own_up(ctx, window, blocks, too_long, left_out)
    ctx.show(*[job.task.ref for job in placed.values()][:1])
    for job in placed.values():
        signals.taken_up.send(ctx, signals.TakenUp(job.task.title, "planned", window.day))
    local = [Block(ctx.local(b.start), ctx.local(b.end), b.text) for b in blocks]
    return DayPlan(local, [task.title for task in left_out])


def _length(ctx: Context, job: Job) -> timedelta:
    return job.length or rounded_up(planned_length(ctx, job.task.title))


def _window(ctx: Context, when: str, part: str, until: str) -> Window:
    frame, day = ctx.frame, ctx.frame.today
    part = next((word for word in words(f"{part} {when}") if word in PARTS), "")
    part = "evening" if "tonight" in words(when) else part
    if when and words(when)[0] not in ("today", "tonight", "this"):
        found = read(when, frame)
        named = found and (found.day or (found.at and frame.day_of(found.at)))
        if not named or named < day:
            raise Refusal(f"I can't read {quote(when)} as a day to plan.")
        day = named
    first, last = PARTS.get(part, (DAY_STARTS, DAY_ENDS))
    start, end = (on_day(day, each, frame).astimezone(UTC) for each in (first, last))
    if day == frame.today:
        hour = ctx.now.astimezone(UTC).replace(minute=0, second=0, microsecond=0)
        soon = hour + rounded_up(ctx.now - hour)
        start = max(start, soon) if part in ("afternoon", "evening") else soon
        if not part and not until and end - start < WORTH_PLANNING:
            end = on_day(day, PARTS["evening"][1], frame).astimezone(UTC)
            if end - start < WORTH_PLANNING and not when:
                return _window(ctx, (day + timedelta(days=1)).isoformat(), "", "")
        if end <= start and part in ("", "evening"):
            end = start + LATE_STRETCH
    if until:
        stop = read(until, frame) if day == frame.today else amend(until, ctx.local(end), frame)
        end = stop.at.astimezone(UTC) if stop and stop.at else end
    if end <= start or end - start > timedelta(days=1):
        raise Refusal("That stretch isn't ahead of us today. “Plan my day” covers what is.")
    return Window(day, start, end)


def _fixed_things(ctx: Context, window: Window) -> list[Block]:
    """Appointments with the way there and back, and tasks that have a time of their own."""
    warnings = trips.warning_ids(ctx)
    open_ids = ctx.session.scalars(select(Task.id).filter_by(state="open"))
    open_tasks = {str(Ref("task", id_)) for id_ in open_ids}
    margin = timedelta(hours=12)
    blocks = []
    for event in events.between(ctx, window.start, window.end):
        text = brief(event.title, 70)
        if event.all_day:
            ctx.footnote(f"All day: {text}.")
        elif event.is_busy and event.end > event.start:
            until = clock(event.end, ctx.frame)
            blocks.append(Block(event.start, event.end, f"{text} (until {until})"))
        else:
            blocks.append(Block(event.start, event.start, text))
    turns = _turns(ctx, window.start - margin, window.end + margin)
    journeys = trips.trips_to(ctx, [reminder for reminder, _ in turns])
    for reminder, at in turns:
        text = brief(reminder.text, 70)
        if reminder.event_minutes == ALL_DAY:
            if ctx.frame.day_of(at) == window.day:
                ctx.footnote(f"On that day, with no time set: {text}.")
        elif trip := journeys.get(reminder.id):
            times = trips.countdown(trip, at)
            leave, there = clock(times.leave, ctx.frame), clock(at, ctx.frame)
            text = (
                f"get ready, leave at {leave} {brief(outings.towards(trip.place), 70)} at {there}"
            )
            blocks.append(Block(times.ready, at + fixed.USUAL_LENGTH + trip.travel, text))
        elif reminder.id not in warnings and fixed.is_appointment(reminder):
            lasts = fixed.assumed_length(reminder)
            guess = "" if reminder.event_minutes else "I've allowed "
            blocks.append(Block(at, at + lasts, f"{text} ({guess}{span(lasts)})"))
        elif reminder.about in open_tasks:
            needs = rounded_up(planned_length(ctx, reminder.text))
            blocks.append(Block(at, at + needs, f"{text} ({span(needs)})"))
        elif reminder.id not in warnings and _is_worth_a_line(reminder):
            blocks.append(Block(at, at, text))
    return [
        b
        for b in blocks
        if b.start <= window.end and (b.end > window.start or b.start >= window.start)
    ]


def _turns(ctx: Context, start: datetime, end: datetime) -> list[tuple[Reminder, datetime]]:
    """Taken in halves of a day, since each look gives a daily repeat only once."""
    half = timedelta(hours=12)
    looks = [start + half * n for n in range(-(-(end - start) // half))]
    live = schedule.live_turns(ctx)
    begun = [(t.reminder, t.at) for t in live if start <= t.at <= ctx.now]
    ahead = [turn for look in looks for turn in planned_between(ctx, look, look + half, live)]
    return [*(turn for turn in begun if not turn[0].about), *ahead]


def _is_worth_a_line(reminder: Reminder) -> bool:
    is_background = reminder.rule or reminder.nags or reminder.is_timer
    return not is_background and not is_about_medication(reminder.text)


def _in_order(ctx: Context, window: Window) -> list[Task]:
    """The tasks that want a slot, close deadlines first."""
    rings = {reminder.about: at for reminder, at in schedule.upcoming(ctx) if not reminder.nags}

    def wants_a_slot(task: Task) -> bool:
        # One with a reminder has its own time, unless that only marks a deadline still ahead.
        at = rings.get(str(task.ref))
        return at is None or (at > window.end and window.deadline_of(task) is not None)

    tasks = filter(wants_a_slot, tasks_in(ctx, "open"))
    return sorted(tasks, key=lambda task: window.deadline_of(task) or date.max)


def _lunch(ctx: Context, window: Window, taken: list[Block]) -> list[Block]:
    first, last = (on_day(window.day, each, ctx.frame) for each in (LUNCH_FROM, LUNCH_BY))
    if window.start > first or any("lunch" in words(block.text) for block in taken):
        return []
    for start in (first, max(window.start, first - 2 * LUNCH)):
        if lunch := fitting.place("lunch", LUNCH, start, min(last, window.end), taken):
            return [lunch]
    return []


def _name(ctx: Context, window: Window) -> str:
    frame = ctx.frame
    day = "" if window.day == frame.today else f"on {day_name(window.day, frame)}, "
    return f"{day}from {clock(window.start, frame)} to {clock(window.end, frame)}"


def _read_out(ctx: Context, window: Window, blocks: list[Block], *, is_low: bool) -> None:
    if not blocks:
        return
    opening = "A light plan" if is_low else ctx.vary("A plan", "One way to do it", "A rough shape")
    ctx.say(f"{opening} {_name(ctx, window)}, with buffers built in:")
    for block in blocks:
        is_next = block is blocks[0] and block.start > ctx.now and window.day == ctx.frame.today
        soon = f", {distance(block.start, ctx.frame)}" if is_next else ""
        ctx.say(f"• {clock(block.start, ctx.frame)}{soon}: {block.text}")


def _own_up(
    ctx: Context, window: Window, blocks: list[Block], too_long: list[Job], left_out: list[Task]
) -> None:
    due = [task for task in left_out if task.due_on and task.due_on <= window.day]
    if too_long:
        named = [
            f"{quote(job.task.title)} ({span(_length(ctx, job))})" for job in too_long[:MOST_NAMED]
        ]
        ctx.say(
            f"It doesn't all fit: there's more list than time. Left out: {_some(named, left_out)}."
        )
    elif left_out:
        named = [quote(task.title) for task in left_out[:MOST_NAMED]]
        why = "That's plenty for one plan" if blocks else "This is a day for going gently"
        ctx.say(f"{why}, so I've left out {_some(named, left_out)}.")
    if due:
        gap = fitting.longest_gap(window.start, window.end, blocks)
        way_on = (
            f"there's {span(gap)} free for a start on it"
            if gap >= WORTH_STARTING
            else "asking for more time is a fair move"
        )
        ctx.say(f"{quote(due[0].title)} has a deadline: {way_on}.")


def _some(named: list[str], left_out: list[Task]) -> str:
    return series([*named, "the rest of the list"] if len(left_out) > len(named) else named)
