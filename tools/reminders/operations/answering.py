"""Closing a turn or a whole reminder: done, skip, stop and cancel."""

from tools import signals
from tools.calls import Call, Choice, Ref
from tools.context import Context
from tools.operation import Refusal, operation
from tools.reminders import answered, schedule
from tools.reminders.medication import is_dose
from tools.reminders.results import Reminders, Scheduled
from tools.reminders.tables import Occurrence, Reminder
from tools.reminders.wording import called
from tools.reply import count
from tools.when import day_name, read, stamp
from tools.words import gist


def picked(ctx: Context, which: str, call: Call, *, sure: bool = True) -> list[Reminder]:
    ids = schedule.REMINDERS.pick(ctx, which, call, sure=sure)
    return [ctx.session.get_one(Reminder, id_) for id_ in ids]


def outcome(ctx: Context, reminders: list[Reminder], deed: str) -> Reminders:
    """Show what was changed, name the change for undo, and give each one's next ring."""
    ctx.show(*(reminder.ref for reminder in reminders))
    ctx.did(f"{deed} {called(reminders[0]) if len(reminders) == 1 else 'those reminders'}")
    results = []
    for reminder in reminders:
        signals.rescheduled.send(ctx, reminder.ref)
        rings = [turn.ring_at for turn in schedule.open_turns(ctx, reminder) if turn.ring_at]
        results.append(Scheduled.of(ctx, reminder, min(rings, default=None)))
    return Reminders(results)


def _next(ctx: Context, reminder: Reminder) -> str:
    turn = schedule.coming_turn(ctx, reminder)
    if turn and turn.ring_at:
        return f" Next: {stamp(turn.ring_at, ctx.frame)}."
    return " That was the last one." if reminder.rule else ""


@operation("reminder.done", writes=True, intent="task.done", tool="reminders", withheld=("sure",))
def done(ctx: Context, which: str = "", sure: bool = True) -> Reminders:
    """Mark a reminder as done.

    `which` is some of its words. A repeat goes on to its next turn.
    """
    # A bare "done" after setting one may only mean that they have finished typing.
    unrung = not which and not any(t.ringing for t in schedule.REMINDERS.match(ctx, "").things)
    others = [str(t.ref) for t in schedule.REMINDERS.all(ctx) if t.ringing] if unrung else []
    meant = others[0] if len(others) == 1 else which
    reminders = picked(ctx, meant, Call("reminder.done"), sure=sure and not unrung)
    doses = [r for r in reminders if not r.is_timer and is_dose(r.text)]
    for reminder in (r for r in reminders if r not in doses):
        turn = schedule.current_turn(ctx, reminder)
        if reminder.rule and not turn.has_rung:
            turn = _last_unanswered(ctx, reminder, turn)
        if not which and turn.ring_at and turn.has_rung and turn.at > ctx.now:
            # To an early warning, "done" may mean only "seen it".
            yes = Choice("Yes", Call("reminder.done", {"which": str(reminder.ref)}), affirms=True)
            raise Refusal(
                f"Is {called(reminder)} itself done, so I needn't ring again?", yes, Choice("No")
            )
        turn.close("done")
        answered.turn_closed.send(ctx, turn)
        cheer = "" if reminder.is_timer else ctx.vary(" Nice.", " That counts.", " Good going.")
        ctx.say(f"Done: {called(reminder)}.{_next(ctx, reminder) or cheer}")
        if reminder.about and not reminder.rule:
            signals.reported_done.send(ctx, Ref.parse(reminder.about))
    if doses:
        # Once it is snoozed, they have gone back to whatever they were doing.
        rung = schedule.rung_turn(ctx, doses[0])
        alone = ctx.floor.focus == [doses[0].ref] and not (rung and rung.state == "waiting")
        singled_out = len(reminders) == 1 and (alone or bool(gist(which)))
        answered.doses_done.send(ctx, answered.Doses(doses, singled_out))
    return outcome(ctx, reminders, "ticking off")


def _last_unanswered(ctx: Context, reminder: Reminder, coming: Occurrence) -> Occurrence:
    """A late "done" is for the turn that rang. It never silently uses up the next one."""
    rung = schedule.rung_turn(ctx, reminder)
    if rung and ctx.now - rung.at < coming.at - ctx.now:
        return rung
    skip = Call("reminder.skip", {"which": str(reminder.ref), "when": "next"})
    when = stamp(coming.ring_at or coming.at, ctx.frame)
    raise Refusal(
        f"Good. {called(reminder)} next rings {when}. Skip that one?",
        Choice("Skip it", skip, affirms=True),
        Choice("Keep it"),
    )


@operation("reminder.skip", writes=True)
def skip(ctx: Context, which: str = "", when: str = "") -> Reminders:
    """Leave out one turn: the one that is ringing, the "next" one, or those on a given day."""
    reminders = picked(ctx, which, Call("reminder.skip", {"when": when}))
    for reminder in reminders:
        named = None if when in ("", "next") else read(when, ctx.frame)
        day = named and (named.day or (named.at and ctx.frame.day_of(named.at)))
        if day:
            turns, skipped = schedule.turns_on(ctx, reminder, day), day_name(day, ctx.frame)
        else:
            coming = schedule.coming_turn(ctx, reminder) if when else None
            turns = [coming or schedule.current_turn(ctx, reminder)]
            skipped = day_name(ctx.local(turns[0].at).date(), ctx.frame)
        if not turns and len(reminders) > 1:
            ctx.footnote(f"Nothing else rings on {skipped}.")
            continue
        if not turns:
            raise Refusal(f"{called(reminder)} doesn't ring on {skipped}, so nothing has changed.")
        for turn in turns:
            turn.close("skipped")
            answered.turn_closed.send(ctx, turn)
        if not schedule.coming_turn(ctx, reminder):
            schedule.plan_next(ctx, reminder, ctx.now)
        after = _next(ctx, reminder) or " It won't ring again."
        ctx.say(f"Skipped {called(reminder)} for {skipped}.{after}")
    return outcome(ctx, reminders, "skipping")


@operation("reminder.stop", writes=True)
def stop(ctx: Context, which: str = "") -> Reminders:
    """Quieten what is ringing. One word never ends a routine: its next turn still comes."""
    # One that was snoozed, or only warned of, is not what a bare "stop" is sure to mean.
    things = schedule.REMINDERS.match(ctx, which).things
    is_loud = (
        t.ref in ctx.floor.focus or ctx.session.get_one(Reminder, t.ref.id).nags for t in things
    )
    reminders = picked(ctx, which, Call("reminder.stop"), sure=bool(which) or any(is_loud))
    for reminder in reminders:
        turn = schedule.current_turn(ctx, reminder)
        if reminder.rule and turn.has_rung:
            turn.close("skipped")
            ctx.say(f"Stopped {called(reminder)} for now.{_next(ctx, reminder)}")
            ctx.offer(
                Choice("Stop it for good", Call("reminder.cancel", {"which": str(reminder.ref)}))
            )
        else:
            _cancel(ctx, reminder)
    return outcome(ctx, reminders, "stopping")


@operation("reminder.cancel", writes=True, tool="reminders", withheld=("confirmed",))
def cancel(ctx: Context, which: str = "", confirmed: bool = False) -> Reminders:
    """End a reminder or a timer, with all its turns."""
    reminders = picked(ctx, which, Call("reminder.cancel"))
    if len(reminders) > 2 and not confirmed:
        refs = " ".join(str(reminder.ref) for reminder in reminders)
        yes = Choice(
            "Yes", Call("reminder.cancel", {"which": refs, "confirmed": True}), affirms=True
        )
        raise Refusal(f"Cancel {count(len(reminders), 'reminder')}?", yes, Choice("No"))
    for reminder in reminders:
        _cancel(ctx, reminder)
    return outcome(ctx, reminders, "cancelling")


def _cancel(ctx: Context, reminder: Reminder) -> None:
    schedule.close_all(ctx, reminder, "cancelled")
    ctx.say(f"Cancelled {called(reminder)}. It won't ring again.")
    ctx.footnote("“Undo” brings it back.")
