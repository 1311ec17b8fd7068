"""Counts back from an appointment, and keeps the warnings in step with it."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import select

from tools import executor, signals
from tools.calls import Call, Ref
from tools.context import Context
from tools.estimates.buffer import rounded_up
from tools.planning import outings
from tools.planning.tables import Trip
from tools.reminders import schedule
from tools.reminders.tables import Reminder
from tools.when import clock, distance
from tools.words import gist

# Winding down, shoes, keys and the thing that can't be found. The person can change it.
GETTING_READY = timedelta(minutes=25)
# A journey's length is better known than a job's, so this only covers parking and the door.
SLACK_SHARE = 0.25
MOST_SLACK = timedelta(minutes=30)
# The places that someone goes back to are among their latest trips.
REMEMBERED = 100


@dataclass(frozen=True)
class Countdown:
    ready: datetime
    leave: datetime
    slack: timedelta


def count_back(at: datetime, travel: timedelta, getting_ready: timedelta) -> Countdown:
    slack = min(rounded_up(travel * SLACK_SHARE), MOST_SLACK)
    # In UTC, so that a change of the clocks on the way takes nothing off the journey.
    leave = at.astimezone(UTC) - travel - slack
    return Countdown(leave - getting_ready, leave, slack)


def countdown(trip: Trip, at: datetime | None = None) -> Countdown:
    return count_back(at or trip.at, trip.travel, trip.getting_ready)


def trip_to(ctx: Context, appointment: Reminder) -> Trip | None:
    return ctx.session.scalar(select(Trip).filter_by(appointment_id=appointment.id))


def trips_to(ctx: Context, appointments: list[Reminder]) -> dict[int, Trip]:
    """By each appointment's id."""
    query = select(Trip).where(Trip.appointment_id.in_({each.id for each in appointments}))
    return {trip.appointment_id: trip for trip in ctx.session.scalars(query)}


def last_trip_to(ctx: Context, place: str) -> Trip | None:
    latest = ctx.session.scalars(select(Trip).order_by(Trip.id.desc()).limit(REMEMBERED))
    return next((trip for trip in latest if gist(trip.place) == gist(place)), None)


def ahead(ctx: Context) -> list[Trip]:
    return list(ctx.session.scalars(select(Trip).where(Trip.at > ctx.now)))


def warning_ids(ctx: Context) -> set[int]:
    """The reminders that only lead up to an appointment still to come."""
    return {id_ for trip in ahead(ctx) for id_ in (trip.ready_id, trip.leave_id) if id_}


def every_warning(ctx: Context) -> set[int]:
    """As `warning_ids`, for past appointments too."""
    pairs = ctx.session.execute(select(Trip.ready_id, Trip.leave_id))
    return {id_ for pair in pairs for id_ in pair if id_}


def _texts(ctx: Context, trip: Trip) -> tuple[str, str]:
    where, there = outings.towards(trip.place), clock(trip.at, ctx.frame)
    return f"start getting ready {where}", f"leave {where}, to be there at {there}"


def set_warnings(ctx: Context, trip: Trip) -> None:
    """Make or move the warnings. Each is a reminder of its own, so "done" on one keeps the next."""
    times, (ready, leave) = countdown(trip), _texts(ctx, trip)
    trip.ready_id = _aim(ctx, trip.ready_id, ready, times.ready)
    trip.leave_id = _aim(ctx, trip.leave_id, leave, times.leave)


def _aim(ctx: Context, warning_id: int | None, text: str, at: datetime | None) -> int | None:
    warning = ctx.session.get(Reminder, warning_id) if warning_id else None
    turns = schedule.open_turns(ctx, warning) if warning else []
    if at is None or at <= ctx.now:
        for turn in turns:
            turn.close("cancelled")
        return None
    if warning and turns:
        warning.text = text
        schedule.aim(ctx, turns[0], at)
        return warning.id
    shown = list(ctx.reply.shown)
    call = Call("reminder.add", {"text": text, "when": at.isoformat()})
    made: int = executor.run(ctx, call, aloud=False).id
    # "Make it 3" is about the appointment, and not about its warnings.
    ctx.reply.shown[:] = shown
    ctx.show()
    return made


def steps(ctx: Context, trip: Trip, at: datetime | None = None) -> str:
    """What to do when, as of now."""
    at = at or trip.at
    times, frame = countdown(trip, at), ctx.frame
    leave = clock(times.leave, frame)
    if times.leave <= ctx.now:
        arrival = ctx.now + trip.travel
        late = " A quick message ahead would cover the gap." if arrival > at else ""
        return f"It's time to go: leaving now gets you there about {clock(arrival, frame)}.{late}"
    if times.ready <= ctx.now:
        return f"Start getting ready now, and leave at {leave}, {distance(times.leave, frame)}."
    ready = f"{clock(times.ready, frame)}, {distance(times.ready, frame)}"
    return f"Start getting ready at {ready}, and leave at {leave}."


@signals.rescheduled.listen
def _follow(ctx: Context, changed: Ref) -> None:
    appointment = ctx.session.get_one(Reminder, changed.id)
    trip = trip_to(ctx, appointment)
    if trip is None:
        return
    turns = schedule.open_turns(ctx, appointment)
    if not turns:
        _call_off(ctx, trip)
    elif appointment.rule:
        if trip.ready_id or trip.leave_id:
            warn_each_time(ctx, trip, appointment)
            ctx.say(steps(ctx, trip, turns[0].at))
    elif turns[0].at != trip.at:
        trip.at = turns[0].at
        set_warnings(ctx, trip)
        ctx.say(steps(ctx, trip))
    elif trip.place != (place := outings.place_in(appointment.text)):
        trip.place = place
        _reword_warnings(ctx, trip)


@signals.left_zone.listen
def _restate_clock_times(ctx: Context, _left: ZoneInfo) -> None:
    for trip in ahead(ctx):
        _reword_warnings(ctx, trip)


def _reword_warnings(ctx: Context, trip: Trip) -> None:
    for id_, text in zip((trip.ready_id, trip.leave_id), _texts(ctx, trip), strict=True):
        if id_:
            ctx.session.get_one(Reminder, id_).text = text


def warn_each_time(ctx: Context, trip: Trip, appointment: Reminder) -> None:
    """A repeat carries its warnings as early rings, which follow every skip and change of rule."""
    times = countdown(trip)
    trip.ready_id = _aim(ctx, trip.ready_id, "", None)
    trip.leave_id = _aim(ctx, trip.leave_id, "", None)
    appointment.leads = sorted(
        {int((trip.at - early).total_seconds()) for early in (times.ready, times.leave)}
    )
    if turn := schedule.coming_turn(ctx, appointment):
        schedule.aim(ctx, turn, turn.at)


def _call_off(ctx: Context, trip: Trip) -> None:
    for id_ in filter(None, (trip.ready_id, trip.leave_id)):
        for turn in schedule.open_turns(ctx, ctx.session.get_one(Reminder, id_)):
            if turn.ring_at:
                ctx.footnote("Its warnings to get ready and leave are off too.")
            turn.close("cancelled")
