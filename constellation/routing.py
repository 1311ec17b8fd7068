"""Which channels a letter is tried on and in what order, and when it moves on to another."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import select

from memory import deliveries, inbox
from memory.columns import is_set
from memory.outbox import Letter
from tools import targets
from tools.calls import Ref
from tools.context import Context
from tools.watch import WATCHES

# Long enough to fetch a glass of water, short enough to still make the appointment.
CHASE_AFTER = timedelta(minutes=5)
# If no other channel opens within this, the moment has gone.
CHASE_FOR = timedelta(hours=1)


def by_preference(ctx: Context, channels: Sequence[str]) -> list[str]:
    """The one that the person last wrote on comes first."""
    if len(channels) < 2:
        return list(channels)
    last = inbox.last_channel(ctx.session, channels)
    return sorted(channels, key=lambda channel: channel != last)


def route(letter: Letter, channels: list[str]) -> list[str]:
    if letter.target is None:
        return channels
    carrier = targets.carrier(letter.target)
    # A simulation has no terminal, and stands in for it.
    return [c for c in channels if carrier == (targets.TERMINAL if c == "simulation" else c)]


def is_pressing(ctx: Context, letter: Letter) -> bool:
    """It is about a dose or an appointment, and that is still open."""
    subject = Ref.parse(letter.subject) if letter.subject and not letter.private else None
    return subject is not None and WATCHES[subject.kind].is_pressing(ctx, subject, letter.occasion)


def next_chase(
    ctx: Context, channels: list[str]
) -> tuple[tuple[Letter, list[str]] | None, datetime | None]:
    """A letter to send again now, with the channels to try; or else when to look again."""
    later = []
    for letter in ctx.session.scalars(select(Letter).where(is_set(Letter.chase_at))).all():
        assert letter.chase_at and letter.sent_at
        if letter.chase_at > ctx.now:
            later.append(letter.chase_at)
            continue
        had = [d.channel for d in deliveries.of_letter(ctx.session, letter.id) if not d.fault]
        # Whoever has written there since has had it before their eyes.
        is_seen = inbox.last_channel(ctx.session, had, since=letter.sent_at) is not None
        if is_seen or ctx.now - letter.sent_at > CHASE_FOR or not is_pressing(ctx, letter):
            letter.chase_at = None
        elif others := [channel for channel in channels if channel not in had]:
            return (letter, others), None
    return None, min(later, default=None)
