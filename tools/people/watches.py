"""Brings up dates, follow-ups and meeting prep, each through the attention policy."""

from datetime import date, datetime, timedelta

from sqlalchemy import func, select

from tools import events
from tools.attention import ledger
from tools.attention.nudge import LOOKS, Nudge, Topic, rule, topic
from tools.attention.tables import Decision
from tools.calendar.commitments import as_event
from tools.calls import Call, Choice, Ref
from tools.context import Context
from tools.energy import level
from tools.events import Event
from tools.people import circle, dates, losses, prep, statements, threads
from tools.people.statements import HARD
from tools.people.tables import Contact, Happening, YearlyDate
from tools.planning import fixed
from tools.planning.watches import also_about, unannounced
from tools.reminders.answered import ring_note
from tools.reminders.tables import Occurrence
from tools.reply import capital, quote, series
from tools.watch import WATCHES, Notice, Watch, isolated
from tools.when import clock, day_name, distance
from tools.words import words

# Time to read a few lines and find a file.
PREP_LEAD = timedelta(minutes=15)
# A warning that rings this close to a meeting brings the prep with it.
RINGS_WITH_PREP = timedelta(hours=1)
# Longer than any gap between two ticks.
LOOK_AHEAD = timedelta(hours=24)
# A follow-up that was held back still makes sense the next day.
ASKABLE_FOR = timedelta(hours=28)
# An address book with more dates than this holds acquaintances, who get no gift.
CLOSE_CIRCLE = 25

_NOTED = ("task.add", "reminder.add", "recall.insert", "person.show", "person.dates")
DATES = topic(Topic("dates", "birthdays", "anchor", _NOTED, priority=2, promised=True))
CARDS = topic(Topic("imported dates", "contacts", "anchor", _NOTED, priority=6))
FOLLOW_UPS = topic(
    Topic("follow-ups", "follow-ups", "anchor", _NOTED, 3, is_sensitive=True, promised=True)
)
PREP = topic(
    Topic(
        "meeting prep",
        "meeting prep",
        "archive",
        (*_NOTED, "meeting.prep", "task.done", "reminder.done", "focus.start", "focus.stop"),
    )
)


@rule
def yearly_dates(ctx: Context) -> list[Nudge]:
    today = ctx.frame.today
    coming = dates.within(ctx, today, today + dates.EARLIEST)
    news = [
        (on, each)
        for on, each in coming
        if ctx.frame.day_of(each.added_at) < today or each.is_imported
    ]
    nudges = [_on_the_day(ctx, [each]) for on, each in news if on == today and not each.is_imported]
    if imported := [each for on, each in news if on == today and each.is_imported]:
        nudges.append(_on_the_day(ctx, imported))
    ahead = (_ahead(ctx, each, on) for on, each in news if on > today)
    return [*nudges, *filter(None, ahead)]


def _on_the_day(ctx: Context, all_of: list[YearlyDate]) -> Nudge:
    today, first = ctx.frame.today, all_of[0]
    what = series([dates.title(ctx, each) + dates.years(ctx, each, today) for each in all_of])
    if any(losses.is_in_memory(ctx, each) for each in all_of):
        closing = "Go gently."
    elif first.person_id is None:
        closing = "Have a good one."
    else:
        closing = "A two-line message counts."
    wordings = tuple(f"{o} {what}. {closing}" for o in ("Today is", "It's here: today is"))
    about = Ref("person", first.person_id) if first.person_id else None
    kind = CARDS if first.is_imported else DATES
    return Nudge(kind, f"{first.ref} on {today}", wordings, about=about)


def _ahead(ctx: Context, yearly: YearlyDate, on: date) -> Nudge | None:
    if not dates.calls_for_a_gift(ctx, yearly) or not _is_close(ctx, yearly):
        return None
    if _has_a_reminder(ctx, yearly, on):
        return None
    today, (day, is_good) = ctx.frame.today, dates.warning_day(ctx, yearly, on)
    is_low = (level.current(ctx) or level.HIGH) <= level.LOW
    if today < day or (is_low and today < on - dates.LATEST):
        return None
    title, when = dates.title(ctx, yearly), dates.when(ctx, yearly, on)
    why = " You tend to have energy on this day of the week." if is_good and today == day else ""
    wordings = (
        f"{capital(title)} is on {when}. There's still time for a gift or a card.{why}",
        f"Coming up: {title}, on {when}. A good moment to pick a gift or a card.{why}",
    )
    gift = Choice("Add a gift to my list", Call("person.gift", {"date": yearly.id}), affirms=True)
    kind = CARDS if yearly.is_imported else DATES
    question = "Shall I put a gift on your list?"
    return Nudge(kind, f"{yearly.ref} before {on}", wordings, question, [gift, Choice("No need")])


def _has_a_reminder(ctx: Context, yearly: YearlyDate, on: date) -> bool:
    """The person has asked for an early word of their own."""
    day = Occurrence.at.between(ctx.start_of(on), ctx.start_of(on + dates.DAY))
    for turn in ctx.session.scalars(select(Occurrence).where(day, Occurrence.state != "cancelled")):
        named = statements.occasion_in(ctx, turn.reminder.text)
        if named and any(turn.reminder.leads) and yearly in dates.meant(ctx, *named):
            return True
    return False


def _is_close(ctx: Context, yearly: YearlyDate) -> bool:
    if not yearly.is_imported or yearly.person_id is None:
        return True
    if (ctx.session.scalar(select(func.count(YearlyDate.id))) or 0) <= CLOSE_CIRCLE:
        return True
    subject = threads.subject_of(ctx, yearly.person_id)
    return bool(subject.relations or threads.said_about(ctx, subject))


@rule
def follow_ups(ctx: Context) -> list[Nudge]:
    query = select(Happening).where(Happening.ask_at.between(ctx.now - ASKABLE_FOR, ctx.now))
    coming = ctx.session.scalars(query).all()
    return [_follow_up(ctx, each) for each in coming if each.person_id not in losses.gone(ctx)]


def _follow_up(ctx: Context, happening: Happening) -> Nudge:
    who = circle.called(ctx.session.get_one(Contact, happening.person_id))
    is_today = happening.day == ctx.frame.today
    day = "today" if is_today else f"on {day_name(happening.day, ctx.frame)}"
    fact = f"{capital(who)}'s {happening.what} was {day}."
    ways: tuple[str, ...]
    if HARD.isdisjoint(words(happening.what)):
        ways = ("You could ask how it went.", "A quick “how did it go?” would land well.")
    else:
        ways = ("You could ask how it went, or send a “thinking of you”.",)
    text = f"ask {who.replace('your ', 'my ', 1)} about the {happening.what}"
    later = Choice("Remind me tomorrow", Call("reminder.add", {"text": text, "when": "tomorrow"}))
    wordings = tuple(f"{fact} {way}" for way in ways)
    return Nudge(FOLLOW_UPS, f"{happening.ref} on {happening.day}", wordings, choices=[later])


def _next_follow_up(ctx: Context) -> datetime | None:
    return ctx.session.scalar(select(func.min(Happening.ask_at)).where(Happening.ask_at > ctx.now))


LOOKS.append(_next_follow_up)


def _meetings(ctx: Context, after: datetime, until: datetime) -> list[Event]:
    """Those that have no early ring to carry their prep."""
    booked = events.appointments(ctx, after, until + timedelta(seconds=1))
    told = [as_event(ctx, turn.reminder, turn.at) for turn in unannounced(ctx, after, until)]
    return [event for event in (*booked, *told) if after < event.start <= until]


def due(ctx: Context) -> list[Notice]:
    notices = []
    for event in _meetings(ctx, ctx.now, ctx.now + PREP_LEAD):
        decided = select(Decision.id).filter_by(topic=PREP.name, occasion=event.occasion)
        if ctx.session.scalar(decided):
            continue
        with isolated(ctx, "meeting prep"):
            lines = prep.for_meeting(ctx, event.title, event.guests).lines(ctx)
            if lines and (decision := ledger.break_in(ctx, PREP, event.occasion)):
                notices.append(_notice(ctx, event, lines, decision))
    return notices


def _notice(ctx: Context, event: Event, lines: list[str], decision: Decision) -> Notice:
    at = clock(event.start, ctx.frame)
    opening = f"{quote(event.title)} is at {at}, {distance(event.start, ctx.frame)}."
    return Notice(
        subject=Ref("prep", decision.id),
        due_at=ctx.now,
        text="\n".join([opening, *lines]),
        summary=f"{quote(event.title)} (for {at})",
        glance=f"Notes for your meeting at {at}",
        choices=[],
        agent=PREP.agent,
        asked_for=False,
    )


def next_due(ctx: Context) -> datetime | None:
    later = _meetings(ctx, ctx.now + PREP_LEAD, ctx.now + LOOK_AHEAD)
    return min((event.start - PREP_LEAD for event in later), default=None)


def still_wanted(ctx: Context, subject: Ref) -> bool:
    decision = ctx.session.get(Decision, subject.id)
    return bool(decision and decision.sent_at and ctx.now - decision.sent_at < PREP_LEAD)


WATCHES["prep"] = Watch(
    due,
    next_due,
    still_wanted,
    also_about=also_about,
    is_pressing=lambda ctx, subject, _: still_wanted(ctx, subject),
)


@ring_note
def with_the_warning(ctx: Context, turn: Occurrence) -> str:
    """One message and not two, where the person has asked for a warning anyway."""
    is_last_warning = not any(ctx.now < at < turn.at for at in turn.reminder.ring_times(turn.at))
    if not (ctx.now < turn.at <= ctx.now + RINGS_WITH_PREP and is_last_warning):
        return ""
    if not fixed.is_appointment(turn.reminder) or ctx.person.is_resting(ctx.now):
        return ""
    with isolated(ctx, "meeting prep"):
        if ledger.record(ctx, PREP).wanted:
            return "\n".join(prep.for_meeting(ctx, turn.reminder.text).lines(ctx))
    return ""
