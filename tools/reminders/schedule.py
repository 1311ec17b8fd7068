"""Plans a reminder's turns, and finds them again."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice, pairwise, takewhile
from operator import itemgetter
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, or_, select, true

from memory.columns import is_set
from tools.calls import Ref
from tools.context import Context
from tools.meds.names import tells_of_medicine
from tools.refs import Candidate, Kind
from tools.reminders.tables import OPEN, Occurrence, Reminder, State
from tools.when import on_day

# One that rang and had no answer can be named for a long weekend, and then lets go.
ANSWERABLE_FOR = timedelta(days=3)
# For this long after it rang, a bare "done" or "snooze" is taken to be about it.
RINGING_FOR = timedelta(hours=3)


def plan(ctx: Context, reminder: Reminder, at: datetime) -> Occurrence:
    turn = Occurrence(reminder=reminder, slot=at.astimezone(UTC))
    aim(ctx, turn, at)
    return ctx.save(turn)


def aim(ctx: Context, turn: Occurrence, at: datetime) -> None:
    """Give a turn its time. A lead that has already gone by is left out."""
    turn.at = at.astimezone(UTC)
    ahead = [ring for ring in turn.reminder.ring_times(turn.at) if ring > ctx.now]
    turn.ring_at, turn.state, turn.rang_at, turn.rings = (
        min(ahead, default=turn.at),
        "waiting",
        None,
        0,
    )


def slots(reminder: Reminder, after: datetime) -> Iterator[datetime]:
    """The times that a repeat names, whether or not they have been skipped or moved."""
    repeat, zone = reminder.repeat, ZoneInfo(reminder.zone)
    while repeat and (slot := repeat.after(after, zone)):
        after = slot.astimezone(UTC)
        yield after


def turn_at(ctx: Context, reminder: Reminder, slot: datetime) -> Occurrence | None:
    return ctx.session.scalar(select(Occurrence).filter_by(reminder_id=reminder.id, slot=slot))


def plan_next(ctx: Context, reminder: Reminder, after: datetime) -> Occurrence | None:
    """See that a repeat has a turn still to come, and give it. None when there are no more."""
    for slot in slots(reminder, max(after, ctx.now)):
        turn = turn_at(ctx, reminder, slot) or plan(ctx, reminder, slot)
        if turn.state == "waiting" and not turn.has_rung:
            return turn
    return None


def replan(
    ctx: Context, reminder: Reminder, zone: str, after: datetime | None = None
) -> Occurrence | None:
    """Start afresh, in this zone, once the rule or the zone has changed. Gives the next turn.

    What has rung, been moved or been skipped stays as the person left it.
    """
    was = replace(ctx.frame, zone=ZoneInfo(reminder.zone))
    reminder.zone = zone
    today = on_day(was.today, was.day_starts, was)
    mine = select(Occurrence).filter_by(reminder_id=reminder.id, rang_at=None)
    turns = ctx.session.scalars(mine.where(Occurrence.at >= today).order_by(Occurrence.at)).all()
    moved = [turn for turn in turns if turn.state == "waiting" and turn.at != turn.slot]
    dealt_with = Counter(was.day_of(t.slot) for t in turns if t in moved or t.state == "skipped")
    usual = [turn for turn in open_turns(ctx, reminder) if not turn.has_rung and turn not in moved]
    overtaken = next((turn.at for turn in usual if _is_overtaken(ctx, turn, was.zone)), None)
    for turn in {*usual, *(t for t in turns if t.state == "skipped" and t.slot > ctx.now)}:
        ctx.session.delete(turn)
    ctx.session.flush()
    for day, count in dealt_with.items():
        if len(whole_day := _slots_on(ctx, reminder, day)) <= count:
            for slot in whole_day:
                if slot > ctx.now and turn_at(ctx, reminder, slot) is None:
                    plan(ctx, reminder, slot).close("skipped")
    # Half a gap on either side: flying west must not ring a dose twice, nor flying east lose it.
    coming = plan_next(ctx, reminder, max(after or ctx.now, soonest_again(ctx, reminder)))
    if overtaken and coming and coming.at - overtaken >= _half_a_gap(ctx, reminder):
        plan(ctx, reminder, overtaken)
    return coming_turn(ctx, reminder)


def soonest_again(ctx: Context, reminder: Reminder) -> datetime:
    last = last_rung_at(ctx, reminder)
    return last + _half_a_gap(ctx, reminder) if last else ctx.now


def _is_overtaken(ctx: Context, turn: Occurrence, was_in: ZoneInfo) -> bool:
    """Whether its hour has already gone by on the clock that it now follows."""
    wall = turn.at.astimezone(was_in).replace(tzinfo=ZoneInfo(turn.reminder.zone))
    return wall <= ctx.now < turn.at


def _half_a_gap(ctx: Context, reminder: Reminder) -> timedelta:
    ahead = islice(slots(reminder, ctx.now), 3)
    gap = min((later - earlier for earlier, later in pairwise(ahead)), default=timedelta(0))
    return min(gap / 2, timedelta(hours=12))


def _slots_on(ctx: Context, reminder: Reminder, day: date) -> list[datetime]:
    start, end = _bounds(ctx, day)
    return list(takewhile(lambda at: at < end, slots(reminder, start - timedelta(seconds=1))))


def _bounds(ctx: Context, day: date) -> tuple[datetime, datetime]:
    frame = ctx.frame
    return on_day(day, frame.day_starts, frame), on_day(day + timedelta(1), frame.day_starts, frame)


def turns_on(ctx: Context, reminder: Reminder, day: date) -> list[Occurrence]:
    """The open turns of one of the person's days, planned now if they weren't yet."""
    for slot in _slots_on(ctx, reminder, day):
        if slot > ctx.now and turn_at(ctx, reminder, slot) is None:
            plan(ctx, reminder, slot)
    start, end = _bounds(ctx, day)
    return [turn for turn in open_turns(ctx, reminder) if start <= turn.at < end]


def open_turns(ctx: Context, reminder: Reminder) -> list[Occurrence]:
    query = select(Occurrence).filter_by(reminder_id=reminder.id).where(Occurrence.state.in_(OPEN))
    return sorted(ctx.session.scalars(query), key=lambda turn: turn.at)


def close_all(ctx: Context, reminder: Reminder, state: State) -> None:
    for turn in open_turns(ctx, reminder):
        turn.close(state)


def rung_turn(ctx: Context, reminder: Reminder) -> Occurrence | None:
    """The latest turn that has rung and had no answer."""
    return next((turn for turn in reversed(open_turns(ctx, reminder)) if turn.has_rung), None)


def last_rung_at(ctx: Context, reminder: Reminder) -> datetime | None:
    """The own time of the latest turn that has rung, answered or not."""
    query = (
        select(Occurrence.at)
        .filter_by(reminder_id=reminder.id)
        .where(Occurrence.rang_at.is_not(None))
    )
    return ctx.session.scalar(query.order_by(Occurrence.slot.desc()).limit(1))


def coming_turn(ctx: Context, reminder: Reminder) -> Occurrence | None:
    return next((turn for turn in open_turns(ctx, reminder) if not turn.has_rung), None)


def current_turn(ctx: Context, reminder: Reminder) -> Occurrence:
    """The turn that the person has in mind: one that is ringing, or else the next."""
    rung, coming = rung_turn(ctx, reminder), coming_turn(ctx, reminder)
    is_ringing = rung and _is_ringing(ctx, reminder.ref, rung.rang_at, rung.ring_at)
    turn = rung if is_ringing or not coming else coming
    assert turn is not None, "only a reminder with an open turn can be picked"
    return turn


def _is_ringing(ctx: Context, ref: Ref, rang_at: datetime | None, ring_at: datetime | None) -> bool:
    if rang_at is None:
        return False
    on_screen = ctx.floor.unprompted and ref in ctx.floor.focus
    return on_screen or ring_at is not None or ctx.now - rang_at <= RINGING_FOR


def upcoming(ctx: Context) -> list[tuple[Reminder, datetime]]:
    """Each reminder that will ring, with its next ring on the person's clock, soonest first."""
    query = select(Occurrence).where(Occurrence.ring_at.is_not(None)).order_by(Occurrence.ring_at)
    soonest: dict[Reminder, datetime] = {}
    for turn in ctx.session.scalars(query.where(_is_within_reach(ctx))):
        assert turn.ring_at is not None
        soonest.setdefault(turn.reminder, ctx.local(turn.ring_at))
    return list(soonest.items())


def unanswered(ctx: Context) -> list[Occurrence]:
    """One-offs that rang lately, had no answer, and won't ring again by themselves."""
    return [
        turn
        for turn in live_turns(ctx)
        if turn.ring_at is None
        and ctx.now - turn.at <= ANSWERABLE_FOR
        and not (turn.reminder.rule or turn.reminder.is_timer)
    ]


def default_hour(ctx: Context) -> time:
    """For a day named with no hour: late enough to be up, early enough to leave time to act."""
    return max(time(9), time(ctx.person.day_starts.hour + 1))


def live_turns(ctx: Context) -> list[Occurrence]:
    """Every turn that will ring, rang lately without an answer, or is on the screen."""
    query = select(Occurrence).where(_is_live(ctx))
    return sorted(ctx.session.scalars(query), key=lambda turn: turn.at)


def _is_live(ctx: Context) -> ColumnElement[bool]:
    return _is_within_reach(ctx) & _is_current(ctx)


def _is_current(ctx: Context) -> ColumnElement[bool]:
    shown = [ref.id for ref in (*ctx.floor.focus, *ctx.floor.listed) if ref.kind == "reminder"]
    return or_(
        Occurrence.state == "waiting",
        (Occurrence.state == "rung") & (Occurrence.rang_at > ctx.now - ANSWERABLE_FOR),
        (Occurrence.state == "rung") & Occurrence.reminder_id.in_(shown),
        Occurrence.ring_at > ctx.now,
    )


def _is_within_reach(ctx: Context) -> ColumnElement[bool]:
    """Another program neither sees nor changes an event or a dose unless that area is open."""
    if ctx.may_see("people") and ctx.may_see("health"):
        return true()
    current = select(Occurrence.reminder_id).where(_is_current(ctx) | is_set(Occurrence.ring_at))
    closed = [
        reminder.id
        for reminder in ctx.session.scalars(select(Reminder).where(Reminder.id.in_(current)))
        if (reminder.event_minutes is not None and not ctx.may_see("people"))
        or (not ctx.may_see("health") and tells_of_medicine(ctx, reminder.text))
    ]
    return Occurrence.reminder_id.not_in(closed)


def _candidates(ctx: Context, *, only_timers: bool = False) -> list[Candidate]:
    # Columns and not rows, since most messages come through here.
    query = select(
        Reminder.id, Reminder.text, Occurrence.rang_at, Occurrence.ring_at, Occurrence.at
    )
    query = query.join(Occurrence.reminder).where(_is_live(ctx))
    rows = ctx.session.execute(query.where(Reminder.is_timer) if only_timers else query)
    found: dict[int, Candidate] = {}
    # Sorted here: with ORDER BY, SQLite would walk every past turn too.
    for id_, text, rang_at, ring_at, _ in sorted(rows, key=itemgetter(4)):
        ref = Ref("reminder", id_)
        if id_ not in found or not found[id_].ringing:
            found[id_] = Candidate(ref, text, _is_ringing(ctx, ref, rang_at, ring_at))
    return list(found.values())


REMINDERS = Kind("reminder", "among your reminders", _candidates)
TIMERS = Kind("timer", "among your timers", lambda ctx: _candidates(ctx, only_timers=True))
