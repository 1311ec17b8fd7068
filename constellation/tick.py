"""A tick: run every watch, and put what they raise in the outbox. No model runs here."""

from dataclasses import asdict
from datetime import datetime, timedelta

from agents.personas import owner_of
from memory import deliveries, inbox, journal, outbox
from memory.outbox import Letter
from tools import floor, signals
from tools.context import Context
from tools.watch import WATCHES, Notice

# Receipts, undo and the ids that stop a message being handled twice are kept this long.
KEEP_RECORDS = timedelta(days=30)


def tick(ctx: Context) -> None:
    notices = [notice for watch in WATCHES.values() for notice in watch.due(ctx)]
    unread = {letter.subject: letter for letter in outbox.waiting(ctx.session)} if notices else {}
    for notice in notices:
        earlier = unread.get(str(notice.subject))
        if earlier and notice.is_echo:
            earlier.belled = False
            continue
        # However long no chat was open, each reminder waits there once.
        if earlier:
            earlier.drop()
        letter = unread[str(notice.subject)] = ctx.save(_letter(ctx, notice))
        signals.posted.send(ctx, letter)


def _letter(ctx: Context, notice: Notice) -> Letter:
    return Letter(
        kind="reminder" if notice.asked_for else "nudge",
        agent=notice.agent or owner_of(f"{notice.subject.kind}.").name,
        text=notice.text,
        choices=floor.choices_to_json(notice.choices),
        subject=str(notice.subject),
        summary=notice.summary,
        glance=notice.glance,
        due_at=notice.due_at,
        send_at=ctx.now,
        occasion=notice.occasion,
        pictures=[asdict(picture) for picture in notice.pictures],
        times=[asdict(told) for told in ctx.times_in(f"{notice.text} {notice.summary}")],
    )


def next_due(ctx: Context) -> datetime | None:
    return min(filter(None, (watch.next_due(ctx) for watch in WATCHES.values())), default=None)


def tidy_up(ctx: Context) -> None:
    for prune in (inbox.prune, outbox.prune, deliveries.prune, journal.prune):
        prune(ctx.session, ctx.now - KEEP_RECORDS)
    if ctx.floor.held and not ctx.person.is_resting(ctx.now):
        ctx.floor.held, ctx.scrubs = None, True
        floor.save(ctx.session, ctx.floor)
