"""Packs waiting letters into messages: one that is late says so, and several become a digest."""

import zlib
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from constellation import turns
from constellation.values import Button, Outgoing
from memory import deliveries
from memory.outbox import Letter
from tools import floor, targets
from tools.calls import Choice, Ref
from tools.context import Context
from tools.reply import numbered
from tools.told import Told
from tools.watch import WATCHES
from tools.when import clock, distance, stamp

# A running daemon rings within a second, so anything past this was held up.
LATE_AFTER = timedelta(seconds=3)


@dataclass(frozen=True)
class Parcel:
    """One message, the letters that it delivers, and what an answer to it would be about."""

    message: Outgoing
    letter_ids: list[int]
    subjects: list[Ref]
    choices: list[Choice]
    due_at: datetime


def pack(ctx: Context, letters: list[Letter]) -> list[Parcel]:
    late = [x for x in letters if x.kind == "reminder" and ctx.now - x.due_at > LATE_AFTER]
    parcels = [single(ctx, letter) for letter in letters if letter not in late]
    if late:
        parcels.insert(0, _late(ctx, late[0]) if len(late) == 1 else _digest(ctx, late))
    return parcels


def chaser(ctx: Context, letter: Letter) -> Parcel:
    """A letter that had no answer, for another channel. It never says to take a dose now."""
    assert letter.sent_at is not None
    first = next(d for d in deliveries.of_letter(ctx.session, letter.id) if not d.fault)
    where, when = targets.called(first.channel), clock(letter.sent_at, ctx.frame)
    text = f"In case you're away from {where}: I reminded you there at {when} of {letter.summary}."
    return _reworded(ctx, single(ctx, letter), text)


def stand_in_id(*parts: object) -> int:
    """An id for a message that is no one letter. Negative, so that it never passes for one."""
    return -1 - zlib.crc32(repr(parts).encode())


def subjects_of(ctx: Context, letter: Letter) -> list[Ref]:
    own = [Ref.parse(letter.subject)] if letter.subject else []
    return own + [ref for each in own for ref in WATCHES[each.kind].also_about(ctx, each)]


def single(ctx: Context, letter: Letter) -> Parcel:
    subjects, choices = subjects_of(ctx, letter), floor.choices_from_json(letter.choices)
    return Parcel(turns.outgoing(ctx, letter), [letter.id], subjects, choices, letter.due_at)


def _late(ctx: Context, letter: Letter) -> Parcel:
    parcel = single(ctx, letter)
    if WATCHES[parcel.subjects[0].kind].is_timeless(ctx, parcel.subjects[0]):
        return parcel
    text = f"This is reaching you late: {letter.summary} was set for {_when(ctx, letter)}."
    glance = f"Late, from {clock(letter.due_at, ctx.frame)}: {letter.glance}"
    return _reworded(ctx, replace(parcel, message=replace(parcel.message, glance=glance)), text)


def _reworded(ctx: Context, parcel: Parcel, text: str) -> Parcel:
    times = [*parcel.message.times, *ctx.times_in(text)]
    return replace(parcel, message=replace(parcel.message, text=text, times=times))


def _digest(ctx: Context, letters: list[Letter]) -> Parcel:
    ids = [letter.id for letter in letters]
    lines = numbered([f"{letter.summary}, from {_when(ctx, letter)}" for letter in letters])
    message = Outgoing(
        id=stand_in_id(*ids),
        kind="reminder",
        agent=turns.outgoing(ctx, letters[0]).agent,
        text=f"These are reaching you late:\n{lines}\nSay “done 1”, or “snooze” for all of them.",
        glance="Late: " + "; ".join(letter.glance for letter in letters),
        letters=[letter.key for letter in letters],
        buttons=[
            Button(f"{choice.label} {number}", f"{letter.key}:0")
            for number, letter in enumerate(letters, 1)
            for choice in floor.choices_from_json(letter.choices[:1])
            if choice.label == "Done"
        ],
        times=[*(Told(**t) for letter in letters for t in letter.times), *ctx.times_in(lines)],
    )
    subjects = [Ref.parse(str(letter.subject)) for letter in letters]
    return Parcel(message, ids, subjects, [], letters[0].due_at)


def _when(ctx: Context, letter: Letter) -> str:
    frame, due = ctx.frame, letter.due_at
    if ctx.local(due).date() == frame.now.date():
        return f"{clock(due, frame)}, {distance(due, frame)}"
    return stamp(due, frame)
