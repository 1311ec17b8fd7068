"""Planning backwards: when to start getting ready, and when to leave."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from tools import executor
from tools.calls import Call, Choice, Ref
from tools.context import Context
from tools.estimates.record import minutes
from tools.operation import Refusal, ask, operation
from tools.planning import fixed, outings, trips
from tools.planning.tables import Trip
from tools.reminders import request, schedule
from tools.reminders.tables import Reminder
from tools.reply import quote
from tools.when import ImpossibleTime, When, amend, clock, length, stamp
from tools.words import gist

# Further than this is a journey with stages, which one "leave now" doesn't cover.
LONGEST = timedelta(hours=12)
# A bare number that would move an appointment further than this may be minutes after all.
SLIP = timedelta(hours=2)


@dataclass(frozen=True)
class Outing:
    text: str
    at: datetime
    # None until the travel time is known.
    ready: datetime | None = None
    leave: datetime | None = None


@operation("plan.backwards", writes=True, intent="reminder.add")
def backwards(ctx: Context, what: str, when: str = "", travel: str = "", ready: str = "") -> Outing:
    """Set an appointment, such as "the dentist at 2", with warnings to get ready and to leave."""
    place, found, when_words = _understand(ctx, what, when)
    appointment = _already_set(ctx, place, found)
    if appointment is None:
        call = Call("reminder.add", {"text": fixed.as_appointment(place), "when": when_words})
        appointment = ctx.session.get_one(Reminder, executor.run(ctx, call, aloud=False).id)
    ctx.did(f"the plan for {quote(place)}")
    ctx.show(appointment.ref)
    if travel or _known_way(ctx, appointment):
        return _plan(ctx, appointment, travel, ready)
    # The appointment stands even if the question goes unanswered.
    at = schedule.current_turn(ctx, appointment).at
    ctx.say(f"Set: {quote(appointment.text)}, {_when(ctx, appointment, at)}.")
    executor.attempt(ctx, Call("plan.travel", {"which": str(appointment.ref), "ready": ready}))
    return Outing(appointment.text, ctx.local(at))


@operation("plan.there", writes=True, intent="reminder.add")
def there(
    ctx: Context, when: str, place: str = "", travel: str = "", ready: str = "", new: bool = False
) -> Outing:
    """Be somewhere that isn't named. It asks where, or whether it is the appointment just shown."""
    details = {"when": when, "travel": travel, "ready": ready}
    shown = None if place or new else ctx.floor.fresh("reminder", ctx.now)
    last = ctx.session.get(Reminder, shown.id) if shown else None
    if last and (fixed.is_appointment(last) or trips.trip_to(ctx, last)):
        move = Call("reminder.move", {"which": str(last.ref), "when": when})
        raise Refusal(
            f"Is that a new time for {quote(outings.place_in(last.text))}?",
            Choice("Yes", move, affirms=True),
            Choice("Somewhere else", Call("plan.there", details | {"new": True})),
        )
    if not gist(place):
        ask("Where do you need to be?", slot="place", unanswered="With no place, nothing is set.")
    if not outings.is_a_place(place):
        raise Refusal("I can't tell where that is to, so nothing is set.")
    made: Outing = executor.run(ctx, Call("plan.backwards", details | {"what": place}))
    return made


def _understand(ctx: Context, what: str, when: str) -> tuple[str, When, str]:
    try:
        asked = request.parse(what, ctx.frame)
        answer = request.read_when(when, ctx.frame, so_far=asked.when_words) if when else None
    except ImpossibleTime as error:
        raise Refusal(f"{str(error).rstrip('.')}, so nothing is set.") from error
    found, place = answer or asked.when, outings.place_in(asked.subject)
    if not gist(place):
        raise Refusal("I can't tell where that is to, so nothing is set.")
    gone = found and found.at and found.at <= ctx.now and not found.repeat
    if found is None or not outings.has_an_hour(found) or gone:
        past = (
            f"That would be {stamp(found.at, ctx.frame)}. " if gone and found and found.at else ""
        )
        ask(
            f"{past}What time do you need to be there?",
            slot="when",
            expects="when",
            unanswered=f"{quote(place)} has no time yet, so nothing is set for it.",
        )
    assert found.at is not None
    if found.repeat:
        return place, found, f"{asked.when_words} {when}".strip()
    return place, found, found.at.isoformat()


def _already_set(ctx: Context, place: str, when: When) -> Reminder | None:
    for turn in schedule.live_turns(ctx):
        text = gist(turn.reminder.text)
        same = text and (text <= gist(place) or gist(place) <= text)
        is_warning = turn.reminder_id in trips.warning_ids(ctx)
        if (
            turn.at == when.at
            and same
            and not is_warning
            and (turn.reminder.rule or not when.repeat)
        ):
            return turn.reminder
    return None


@operation("plan.travel", writes=True, intent="reminder.add")
def travel(
    ctx: Context, which: str = "", travel: str = "", ready: str = "", sure: bool = True
) -> Outing:
    """Give an appointment that is already set its travel time, or its time to get ready."""
    call = Call("plan.travel", {"travel": travel, "ready": ready})
    appointment = _appointment(ctx, which, call)
    trip, place = trips.trip_to(ctx, appointment), outings.place_in(appointment.text)
    if not sure:
        yes = Choice("Yes", call.having(which=str(appointment.ref)), affirms=True)
        raise Refusal(f"Is that for {quote(place)}?", yes, Choice("No"))
    if hour := outings.corrected_hour(travel):
        return _correct_the_hour(ctx, appointment, hour, ready)
    if not travel and not _known_way(ctx, appointment):
        ask(
            "How long does it take to get there?",
            slot="travel",
            expects="journey",
            unanswered=f"With no travel time for {quote(place)}, I've set no warning to leave.",
            which=str(appointment.ref),
        )
    ctx.did(f"the {'new times' if trip else 'warnings'} for {quote(place)}")
    return _plan(ctx, appointment, travel, ready)


def _correct_the_hour(ctx: Context, appointment: Reminder, hour: str, ready: str) -> Outing:
    """Asked how long the way is, they put the time right. The question still stands."""
    which, was = {"which": str(appointment.ref)}, schedule.current_turn(ctx, appointment).at
    move, plan = Call("reminder.move", which | {"when": hour}), Call("plan.travel", which)
    meant = amend(hour, ctx.local(was), ctx.frame) if hour.isdigit() else None
    if meant and meant.at and abs(meant.at - was) > SLIP:
        raise Refusal(
            "Is that the time to be there, or the journey?",
            Choice(f"Be there at {clock(meant.at, ctx.frame)}", move),
            Choice(f"{hour} minutes away", plan.having(travel=f"{hour} minutes", ready=ready)),
        )
    executor.run(ctx, move)
    executor.attempt(ctx, plan.having(ready=ready))
    return Outing(appointment.text, ctx.local(schedule.current_turn(ctx, appointment).at))


@operation("plan.leave", intent="reminder.list")
def when_to_leave(ctx: Context, which: str = "") -> Outing:
    """When to set off for an appointment."""
    appointment = _appointment(ctx, which, Call("plan.leave"))
    trip, at = trips.trip_to(ctx, appointment), schedule.current_turn(ctx, appointment).at
    if trip is None:
        plan = Call("plan.travel", {"which": str(appointment.ref)})
        if known := _known_way(ctx, appointment):
            yes = Choice("Yes", plan, affirms=True)
            prompt = f"Is it {length(known.travel)} away, as last time?"
            ctx.offer(yes, Choice("No"), prompt=prompt)
        else:
            executor.attempt(ctx, plan)
        ctx.say(f"{quote(appointment.text)} is {stamp(at, ctx.frame)}.")
        ctx.show(appointment.ref)
        return Outing(appointment.text, ctx.local(at))
    ctx.say(f"{quote(appointment.text)} is {stamp(at, ctx.frame)}.\n{trips.steps(ctx, trip, at)}")
    ctx.show(appointment.ref)
    return _outing(ctx, appointment, trip, at)


def _appointment(ctx: Context, which: str, call: Call) -> Reminder:
    """The one that is named, or was last shown, or else the next."""
    warnings = trips.warning_ids(ctx)
    ahead = [t.reminder for t in schedule.live_turns(ctx) if t.at > ctx.now]
    ahead = [r for r in ahead if r.id not in warnings and not r.is_timer]
    if gist(which):
        meant = {thing.ref for thing in schedule.REMINDERS.match(ctx, which).things}
        found = [r for r in ahead if r.ref in meant]
        if len(set(found)) > 1 or (found and not schedule.REMINDERS.match(ctx, which).sure):
            refs = {Ref("reminder", id_) for id_ in schedule.REMINDERS.pick(ctx, which, call)}
            found = [r for r in found if r.ref in refs]
    else:
        shown = ctx.floor.fresh("reminder", ctx.now)
        found = [r for r in ahead if r.ref == shown and not r.counts_down]
        found += [r for r in ahead if trips.trip_to(ctx, r)]
        found += [r for r in ahead if fixed.is_appointment(r)]
    if not found:
        raise Refusal(
            "I have no time for that to count back from. "
            "Tell me, as in “dentist at 2, 20 minutes away”."
        )
    return found[0]


def _known_way(ctx: Context, appointment: Reminder) -> Trip | None:
    place = outings.place_in(appointment.text)
    return trips.trip_to(ctx, appointment) or trips.last_trip_to(ctx, place)


def _plan(ctx: Context, appointment: Reminder, travel: str, ready: str) -> Outing:
    at = schedule.current_turn(ctx, appointment).at
    trip, known = trips.trip_to(ctx, appointment), _known_way(ctx, appointment)
    place = outings.place_in(appointment.text)
    journey = _span(travel) if travel or not known else known.travel
    usual = known.getting_ready if known else trips.GETTING_READY
    getting_ready = _span(ready) if ready else usual
    ctx.show(appointment.ref)
    if not journey:
        return _with_no_journey(ctx, appointment, at)
    remembered = ", as last time" if not travel and not trip else ""
    trip = trip or Trip(appointment_id=appointment.id, place=place)
    trip.at, trip.travel_minutes, trip.ready_minutes = at, minutes(journey), minutes(getting_ready)
    ctx.save(trip)
    if appointment.rule:
        trips.warn_each_time(ctx, trip, appointment)
    else:
        trips.set_warnings(ctx, trip)
    times = trips.countdown(trip)
    rings = sum(moment > ctx.now for moment in (times.ready, times.leave))
    ctx.say(trips.steps(ctx, trip) + ("", " I'll tell you when.", " I'll ring at both.")[rings])
    spare = f" and {length(times.slack)} to spare" if rings else ""
    ctx.say(
        f"That's for {quote(place)}, {_when(ctx, appointment, at)}, "
        f"with {length(trip.travel)} to get there{remembered}{spare}."
    )
    return _outing(ctx, appointment, trip, at)


def _with_no_journey(ctx: Context, appointment: Reminder, at: datetime) -> Outing:
    if at - outings.SETTLING_IN > ctx.now:
        lead = f"{length(outings.SETTLING_IN)} before"
        executor.run(ctx, Call("reminder.warn", {"which": str(appointment.ref), "lead": lead}))
    else:
        ctx.say(f"No travel, then: {quote(appointment.text)} is {stamp(at, ctx.frame)}.")
    return Outing(appointment.text, ctx.local(at))


def _span(text: str) -> timedelta:
    span = outings.journey_length(text)
    if span is None or span > LONGEST:
        raise Refusal(f"I can't plan around {quote(text)}, so nothing has changed.")
    return span


def _when(ctx: Context, appointment: Reminder, at: datetime) -> str:
    repeat = appointment.repeat
    return f"{repeat.describe()}, next {stamp(at, ctx.frame)}" if repeat else stamp(at, ctx.frame)


def _outing(ctx: Context, appointment: Reminder, trip: Trip, at: datetime) -> Outing:
    times = trips.countdown(trip, at)
    return Outing(appointment.text, *map(ctx.local, (at, times.ready, times.leave)))
