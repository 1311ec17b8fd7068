"""Puts into words what the record says became of a reminder, a nudge or a letter."""

from datetime import datetime

from sqlalchemy import select

from memory import deliveries
from memory.outbox import Letter
from tools import targets
from tools.attention import ledger
from tools.attention.nudge import TOPICS
from tools.attention.tables import Decision
from tools.calls import Ref
from tools.context import Context
from tools.reminders import wording
from tools.reminders.tables import Hold, Occurrence
from tools.reminders.watches import DOWN_AFTER
from tools.reply import capital, series
from tools.watch import is_wanted
from tools.when import clock, stamp

_HOLDS: dict[Hold, str] = {
    "down": "I wasn't running then (the machine was asleep or off, or I'd been stopped)",
    "presenting": "I held it while you were presenting",
    "quiet": "you'd asked for quiet, which pauses the reminders that repeat through the day",
    "bad week": "daily repeats were resting for the bad week",
    "silence": "frequent repeats pause after three days without a word, so they don't pile up",
}
_BEFORE_ITS_TIME = {
    "done": "it was already ticked off",
    "skipped": "that one was skipped",
    "cancelled": "it had been cancelled",
    "passed": "a later one took its place",
}
# The policy's reasons. One that isn't here is given as it was recorded.
_POLICY = {
    "turned off": "those are turned off",
    "resting after a crisis message": "nudges were resting for a day",
    "asked for quiet": "you'd asked for quiet",
    "a bad week": "nudges were resting for the bad week",
    "quiet hours": "it was in your quiet hours",
    "in the middle of something": "you were in the middle of something",
    "no word for days": "I keep quiet when you've been away for days",
    "asked for less of it": "you'd asked for fewer of those",
    "resting, since it went unanswered": "those didn't seem to be helping, so they are resting",
    "the day's budget is spent": "the day's few nudges were used up",
    "too soon after the last one": "it was too soon after the last one",
    "the message was full": "there was already enough in one message",
}


def letters_about(ctx: Context, *subjects: Ref, occasion: int | None = None) -> list[Letter]:
    query = select(Letter).where(Letter.subject.in_([str(subject) for subject in subjects]))
    if occasion:
        query = query.filter_by(occasion=occasion)
    return list(ctx.session.scalars(query.order_by(Letter.id)))


def went_smoothly(ctx: Context, turn: Occurrence) -> bool:
    """It rang on time and the first channel took it, or it had no need to ring."""
    letters = letters_about(ctx, turn.reminder.ref, occasion=turn.id)
    if turn.held_because or not letters:
        return turn.state == "done" and not turn.held_because
    last = letters[-1]
    faults = [each for each in deliveries.of_letter(ctx.session, last.id) if each.fault]
    return last.sent_at is not None and not faults and not _was_late(last)


def of_turn(ctx: Context, turn: Occurrence) -> str:
    name, due = capital(wording.name(ctx, turn)), stamp(turn.at, ctx.frame)
    held = _HOLDS[turn.held_because] if turn.held_because else None
    if letters := letters_about(ctx, turn.reminder.ref, occasion=turn.id):
        late = f" It rang late because {held}." if held else ""
        again = turn.ring_at and f" It next rings {stamp(turn.ring_at, ctx.frame)}."
        fate = of_letter(ctx, letters[-1], is_explained=bool(held))
        return f"{name} was set for {due}.{late}\n{fate}{again or ''}"
    if turn.rang_at:
        return f"{name} rang {stamp(turn.rang_at, ctx.frame)}. I have no record of where it went."
    if turn.state != "waiting":
        reason = held or _BEFORE_ITS_TIME[turn.state]
        return f"{name} was set for {due}.\nIt didn't ring, because {reason}."
    if turn.ring_at and turn.ring_at > ctx.now:
        return f"{name} hasn't come due yet. It rings {stamp(turn.ring_at, ctx.frame)}."
    return f"{name} was set for {due}.\nIt hasn't rung yet, because {held or _HOLDS['down']}."


def of_nudge(ctx: Context, decision: Decision) -> str:
    about = f"a nudge about {TOPICS[decision.topic].label}"
    if decision.sent_at is None:
        reason = decision.held_because or ""
        when = f", last {at(ctx, decision.held_at)}" if decision.held_at else ""
        return f"I held back {about}{when}: {_POLICY.get(reason, reason)}."
    together = [each.id for each in ledger.sent_with(ctx, decision.id)]
    subjects = [Ref(kind, id_) for kind in ("nudge", "transition") for id_ in together]
    letters = letters_about(ctx, *subjects)
    fate = of_letter(ctx, letters[-1]) if letters else "I have no record of where it went."
    return f"I had {about} {at(ctx, decision.sent_at)}.\n{fate}"


def of_letter(ctx: Context, letter: Letter, *, is_explained: bool = False) -> str:
    """`is_explained`: why it rang late has been said."""
    tries = deliveries.of_letter(ctx.session, letter.id)
    said = [
        f"{targets.called(each.channel).capitalize()} didn't take it {at(ctx, each.at)}: "
        f"{each.fault}."
        for each in tries
        if each.fault
    ][-2:]
    if went := [f"to {targets.called(x.channel)} {at(ctx, x.at)}" for x in tries if not x.fault]:
        waited = _was_late(letter) and not said and not is_explained
        said.append(f"I sent it {series(went)}{', since no chat was open before' * waited}.")
    elif letter.sent_at:
        said.append(f"I sent it {at(ctx, letter.sent_at)}.")
    elif letter.send_at and is_wanted(ctx, letter.subject):
        said.append("I'm still trying." if said else "It's waiting for a chat to open.")
    else:
        why = (
            "a nudge is only for its moment"
            if letter.kind == "nudge"
            else "it was answered, or a later one took its place"
        )
        closed = "" if said else "No chat was open for it. "
        said.append(f"{closed}I dropped it unsent, since {why}.")
    return " ".join(said)


def at(ctx: Context, instant: datetime) -> str:
    if ctx.local(instant).date() == ctx.frame.now.date():
        return f"at {clock(instant, ctx.frame)}"
    return f"on {stamp(instant, ctx.frame)}"


def _was_late(letter: Letter) -> bool:
    return letter.sent_at is not None and letter.sent_at - letter.due_at > DOWN_AFTER
