"""Changing a reminder: snooze, move, warn earlier, nag and reword."""

from datetime import UTC, datetime, timedelta

from tools import signals
from tools.calls import Call, Ref
from tools.context import Context
from tools.meds.names import tells_of_medicine
from tools.operation import Refusal, ask, operation
from tools.planning.fixed import is_a_plan
from tools.refs import names_every_one
from tools.reminders import nagging, request, schedule, wording
from tools.reminders.operations.answering import outcome, picked
from tools.reminders.operations.setting import JUST_NOW, mention_nagging
from tools.reminders.results import Reminders
from tools.reminders.tables import Occurrence, Reminder
from tools.reminders.wording import called
from tools.reply import quote, series
from tools.when import When, amend, on_day, read, read_duration, stamp

DEFAULT_SNOOZE = timedelta(minutes=10)


@operation("reminder.snooze", writes=True, intent="snooze", tool="reminders")
def snooze(ctx: Context, which: str = "", when: str = "") -> Reminders:
    """Ring again later: after a while, or at a time. A repeat keeps its schedule."""
    # What arrived together is put off together.
    together = {thing.ref for thing in schedule.REMINDERS.match(ctx, "").things if thing.ringing}
    if not which and together and (ctx.floor.unprompted or together <= set(ctx.floor.listed)):
        which = "them"
    sure = bool(which or together or ctx.floor.fresh("reminder", ctx.now))
    reminders = picked(ctx, which, Call("reminder.snooze", {"when": when}), sure=sure)
    for reminder in reminders:
        turn = schedule.current_turn(ctx, reminder)
        until = _snoozed_until(ctx, turn, when)
        if turn.has_rung or until < turn.at:
            turn.state, turn.ring_at = "waiting", until
        else:
            schedule.aim(ctx, turn, until)
            turn.ring_at = until
            schedule.plan_next(ctx, reminder, turn.slot)
        ctx.say(f"Snoozed {called(reminder)} until {stamp(until, ctx.frame)}.")
    return outcome(ctx, reminders, "snoozing")


def _snoozed_until(ctx: Context, turn: Occurrence, words: str) -> datetime:
    # One that hasn't rung yet is put off from its own time, never brought forward.
    start = ctx.now if turn.has_rung else max(ctx.now, turn.ring_at or ctx.now)
    if not words:
        return start + DEFAULT_SNOOZE
    # "Snooze 5" is minutes, and "snooze until 5" is the hour.
    if not words.lower().startswith("at") and (span := read_duration(words)):
        return start + span
    when = request.read_when(words, ctx.frame)
    if when is None or when.repeat or not (when.at or when.day):
        raise Refusal(f"I can't read {quote(words)} as one time, so nothing has changed.")
    if when.offset:
        return start + when.offset
    if when.at:
        return _ahead(ctx, when.at)
    assert when.day is not None
    # "Tomorrow" keeps its hour, unless that falls in the night.
    hour = ctx.local(turn.at).time().replace(second=0, microsecond=0)
    if ctx.quiet_hours.hold(hour) and not turn.reminder.rule:
        hour = schedule.default_hour(ctx)
    return _ahead(ctx, on_day(when.day, hour, ctx.frame))


def _ahead(ctx: Context, at: datetime) -> datetime:
    if at < ctx.now - JUST_NOW:
        raise Refusal(f"That would be {stamp(at, ctx.frame)}, so nothing has changed.")
    return at.astimezone(UTC)


@operation("reminder.move", writes=True, tool="reminders")
def move(ctx: Context, which: str = "", when: str = "", once: bool = False) -> Reminders:
    """Give a reminder another time.

    `which` is some of its words. On a repeat, a new hour holds for every turn unless `once`.
    """
    if which == "today" or names_every_one(ctx, which):
        which = _rest_of_today(ctx)
    reminders = picked(ctx, which, Call("reminder.move", {"when": when, "once": once}))
    if not when:
        ask(
            f"When should {called(reminders[0])} be?",
            slot="when",
            expects="amendment",
            unanswered=f"I haven't moved {called(reminders[0])}.",
            which=" ".join(str(reminder.ref) for reminder in reminders),
        )
    for reminder in reminders:
        turn = schedule.current_turn(ctx, reminder)
        new = _amended(ctx, when, turn.at)
        assert new.at is not None
        reminder.counts_down = reminder.is_timer or new.offset is not None
        if new.repeat:
            reminder.repeat = new.repeat
            _restart(ctx, reminder)
        elif not once and not turn.has_rung and (hour := _new_hour(ctx, reminder, when, turn)):
            assert reminder.repeat is not None
            reminder.repeat = reminder.repeat.at_times(hour.time())
            _restart(ctx, reminder, day_of=turn.at)
        else:
            _move_turn(ctx, turn, new.at)
    return outcome(ctx, reminders, "moving")


def _rest_of_today(ctx: Context) -> str:
    """What "everything" can safely mean: not next month's, tonight's dose or a meeting."""
    turns = [t for t in schedule.live_turns(ctx) if ctx.frame.day_of(t.at) == ctx.frame.today]
    today = [r for r in dict.fromkeys(turn.reminder for turn in turns) if not r.is_timer]
    fixed = [r for r in today if r.rule or is_a_plan(r) or tells_of_medicine(ctx, r.text)]
    if fixed == today:
        raise Refusal(
            "“Everything” moves today's one-off reminders. There are none, so nothing has changed. "
            "Name the one that you mean."
        )
    if fixed:
        names = series([called(reminder) for reminder in fixed])
        ctx.footnote(f"I haven't moved {names}. A repeat, an event or a dose moves if you name it.")
    return " ".join(str(reminder.ref) for reminder in today if reminder not in fixed)


def _amended(ctx: Context, words: str, previous: datetime) -> When:
    new = amend(words, ctx.local(previous), ctx.frame)
    if new is None or new.at is None:
        raise Refusal(f"I can't read {quote(words)} as a time, so nothing has changed.")
    return new


def _new_hour(ctx: Context, reminder: Reminder, words: str, turn: Occurrence) -> datetime | None:
    """The new time, if the words change only the hour of a repeat that has one hour a day."""
    if reminder.repeat is None or len(reminder.repeat.times) != 1:
        return None
    # Words that name no day give the same answer for a turn a fortnight on, a fortnight on.
    later = ctx.local(turn.at) + timedelta(days=14)
    at = _amended(ctx, words, later).at
    return at if at and ctx.frame.day_of(at) == ctx.frame.day_of(later) else None


def _restart(ctx: Context, reminder: Reminder, day_of: datetime | None = None) -> None:
    after, rung = None, schedule.last_rung_at(ctx, reminder)
    # Today's turn has rung. A later hour starts with the next one, or a dose would ring twice.
    if day_of and rung and ctx.frame.day_of(rung) == ctx.frame.today:
        after = on_day(ctx.frame.day_of(day_of), ctx.frame.day_starts, ctx.frame)
    turn = schedule.replan(ctx, reminder, ctx.person.zone, after)
    if turn is None:
        raise Refusal("That repeat would already be over, so nothing has changed.")
    ctx.say(f"Moved {called(reminder)} to {wording.schedule_of(ctx, turn)}.")


def _move_turn(ctx: Context, turn: Occurrence, at: datetime) -> None:
    reminder = turn.reminder
    if at == turn.at and not turn.has_rung:
        raise Refusal(f"{called(reminder)} is already set for {stamp(at, ctx.frame)}.")
    schedule.aim(ctx, turn, _ahead(ctx, at))
    if not reminder.rule:
        ctx.say(f"Moved {called(reminder)} to {wording.schedule_of(ctx, turn)}.")
        return
    schedule.plan_next(ctx, reminder, turn.slot)
    ctx.say(f"Moved {called(reminder)} to {stamp(at, ctx.frame)}, this once. The rest stay put.")


@operation("reminder.leave_out", writes=True, intent="reminder.move")
def leave_out(ctx: Context, days: str, which: str = "") -> Reminders:
    """Take some days of the week, such as "fridays" or "weekends", out of a repeat for good."""
    named = read(f"every {days}", ctx.frame) or read(days, ctx.frame)
    reminders = picked(ctx, which, Call("reminder.leave_out", {"days": days}))
    for reminder in reminders:
        repeat = reminder.repeat
        less = repeat.without(named.repeat.weekdays) if repeat and named and named.repeat else None
        if less is None:
            raise Refusal(f"I can't take {quote(days)} out of that one, so nothing has changed.")
        reminder.repeat = less
        ctx.unsay(reminder.ref)
        _restart(ctx, reminder)
    return outcome(ctx, reminders, "the change of days for")


@operation("reminder.warn", writes=True, intent="reminder.add")
def warn(ctx: Context, which: str, lead: str) -> Reminders:
    """Also ring some time before a reminder that is already set."""
    when = request.read_when(lead, ctx.frame)
    if when is None or not when.leads:
        raise Refusal(f"I can't read {quote(lead)} as a time before it, so nothing has changed.")
    reminders = picked(ctx, which, Call("reminder.warn", {"lead": lead}))
    for reminder in reminders:
        turn = schedule.coming_turn(ctx, reminder) or schedule.current_turn(ctx, reminder)
        if not reminder.rule and turn.at - min(when.leads) <= ctx.now:
            raise Refusal(
                f"That's already gone by: {called(reminder)} is {stamp(turn.at, ctx.frame)}."
            )
        # "The night before" is a gap that depends on the thing's own time.
        exact = amend(lead, ctx.local(turn.at), ctx.frame) or when
        reminder.leads = sorted({*reminder.leads, *(int(s.total_seconds()) for s in exact.leads)})
        schedule.aim(ctx, turn, turn.at)
        ctx.unsay(reminder.ref)
        ctx.say(f"I'll remind you: {called(reminder)}, {wording.schedule_of(ctx, turn)}.")
    return outcome(ctx, reminders, "the early warning for")


@operation("reminder.nag", writes=True, intent="reminder.add")
def nag(ctx: Context, which: str = "") -> Reminders:
    """Keep on about a reminder that is already set, until it is done."""
    reminders = picked(ctx, which, Call("reminder.nag"))
    for reminder in reminders:
        reminder.nags = True
        turn = schedule.current_turn(ctx, reminder)
        turn.ring_at = turn.ring_at or nagging.after_rest(ctx, ctx.now + nagging.FIRST_NAG)
        if reminder.ref not in ctx.reply.shown:
            ctx.say(f"I'll remind you: {called(reminder)}, {wording.schedule_of(ctx, turn)}.")
        mention_nagging(ctx, reminder)
    return outcome(ctx, reminders, "the nagging about")


@operation("reminder.reword", writes=True)
def reword(ctx: Context, which: str, text: str) -> Reminders:
    """Change what a reminder says."""
    text = request.tidy(text)
    if not text:
        raise Refusal("A reminder needs some words, so nothing has changed.")
    reminders = picked(ctx, which, Call("reminder.reword", {"text": text}))
    for reminder in reminders:
        ctx.say(f"Reworded {called(reminder)} to {quote(text)}.")
        reminder.text = text
        if reminder.about:
            signals.reworded.send(ctx, signals.Reworded(Ref.parse(reminder.about), text))
    return outcome(ctx, reminders, "the new wording")
