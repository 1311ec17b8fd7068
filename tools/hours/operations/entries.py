"""Adding time afterwards, and correcting it."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from tools.calls import Call, Choice
from tools.clients import days, roster
from tools.clients.roster import Account
from tools.context import Context
from tools.hours import record, request
from tools.hours.tables import Stint
from tools.operation import Refusal, ask, operation
from tools.reply import brief, in_hours, quote
from tools.when import clock, day_name

# No day holds more, so a larger total is a slip: "20h" for "2h", or the same hours told twice.
MINUTES_IN_A_DAY = 24 * 60


@dataclass(frozen=True)
class Worked:
    client: str
    project: str | None
    day: date
    minutes: int
    # All that the client has for that day.
    day_minutes: int


@operation("hours.add", writes=True, tool="money", withheld=("anyway",))
def add(
    ctx: Context,
    client: str,
    length: str = "",
    when: str = "",
    project: str = "",
    note: str = "",
    anyway: bool = False,
) -> Worked:
    """Add time worked for a client. `length` is "2h" or "9 to 11:30"; `when` is a past day."""
    length = length or ask(
        "How long was it?", slot="length", expects="time_worked", unanswered="No time was added."
    )
    account = _account(ctx, client, project, note)
    stretch = days.span(when, ctx.frame) if when else None
    is_spread = stretch and stretch.first < stretch.last and stretch.first <= ctx.frame.today
    if stretch and is_spread:
        # "10h last week" is dated at the week's end.
        day, room = min(stretch.last, ctx.frame.today), (stretch.last - stretch.first).days + 1
    else:
        day, room = days.past_day(ctx, when), 1
    started_at, minutes = _measure(ctx, length, day)
    if not minutes:
        raise Refusal("That comes to no time, so nothing was added.")
    _check_room(ctx, day, minutes, room)
    if started_at and not anyway and (other := _overlap(ctx, day, started_at, minutes)):
        args = {"client": client, "length": length, "when": when, "project": project, "note": note}
        raise Refusal(
            f"That overlaps {in_hours(other.minutes)} already counted for "
            f"{record.account_of(ctx, other)}, so it isn't added. Add it anyway?",
            Choice("Yes, add it", Call("hours.add", args | {"anyway": True}), affirms=True),
            Choice("No"),
        )
    stint = Stint(
        client_id=account.client.id,
        project_id=account.project_id,
        day=day,
        minutes=minutes,
        note=note.strip(),
        started_at=started_at,
    )
    ctx.show(ctx.save(stint).ref)
    ctx.did(f"adding {in_hours(minutes)} for {account}")
    return _read_back(ctx, "Added", stint)


@operation("hours.correct", writes=True, tool="money")
def correct(ctx: Context, client: str, length: str, when: str = "", less: bool = False) -> Worked:
    """Set a client's total for a day to `length`, or with `less` take that much off it."""
    account = roster.account_named(ctx, client) or Account(roster.known(ctx, client))
    day = days.past_day(ctx, when)
    stints = [
        stint
        for stint in record.between(ctx, day, day, account.client)
        if account.project_id in (None, stint.project_id)
    ]
    had, (_, minutes) = record.minutes_in(stints), _measure(ctx, length, day)
    wanted, that_day = had - minutes if less else minutes, day_name(day, ctx.frame)
    if wanted < 0 or wanted == had == 0:
        raise Refusal(f"{account} has {in_hours(had)} on {that_day}, so nothing has changed.")
    _check_room(ctx, day, wanted - had)
    change = wanted - had
    for stint in reversed([stint for stint in stints if not stint.invoice_id]):
        step = max(change, min(0, -stint.minutes))
        stint.minutes, stint.doubtful, change = stint.minutes + step, False, change - step
    if change:
        project_id = stints[-1].project_id if stints else account.project_id
        note = "correction" if stints else ""
        ctx.save(
            Stint(
                client_id=account.client.id,
                project_id=project_id,
                day=day,
                minutes=change,
                note=note,
            )
        )
    ctx.say(f"{account} on {that_day} is now {in_hours(wanted)}; it was {in_hours(had)}.")
    if change and stints:
        ctx.say(f"Its invoice stays as it is, and {in_hours(change)} goes on the next.")
    ctx.did(f"the change to the hours for {account}")
    ctx.show(account.client.ref)
    name = account.project_name or None
    return Worked(account.client.name, name, day, wanted, _day_total(ctx, account, day))


@operation("hours.amend", writes=True, intent="hours.correct")
def amend(ctx: Context, length: str = "", when: str = "", client: str = "") -> Worked:
    """Change the length, the day or the client of the time that was last shown."""
    stint = in_view(ctx)
    if stint is None:
        raise Refusal("I can't tell which time that is. Try “Acme was 2h yesterday”.")
    if stint.invoice_id:
        raise Refusal("That time is on an invoice, which stays as it is unless you void it.")
    was = f"{in_hours(stint.minutes)} for {record.account_of(ctx, stint)}"
    if client:
        account = _account(ctx, client, "", "")
        stint.client_id, stint.project_id = account.client.id, account.project_id
    day = days.past_day(ctx, when) if when else stint.day
    minutes = _measure(ctx, length, day)[1] if length else stint.minutes
    _check_room(ctx, day, minutes - stint.minutes * (day == stint.day))
    stint.started_at = stint.started_at if day == stint.day else None
    stint.day, stint.minutes, stint.doubtful = day, minutes, stint.doubtful and not length
    ctx.did(f"the change to {was}")
    ctx.show(stint.ref)
    if minutes:
        return _read_back(ctx, "Changed to", stint)
    ctx.say(f"Taken off the timesheet: {was}.")
    return _result(ctx, stint)


def in_view(ctx: Context) -> Stint | None:
    """The time that was just added, or that the focus just shown was counted as."""
    if ref := ctx.floor.fresh("hours", ctx.now):
        return ctx.session.get(Stint, ref.id)
    period, today = ctx.floor.fresh("focus", ctx.now), ctx.frame.today
    lately = record.between(ctx, today - timedelta(days=4), today) if period else []
    return next((each for each in reversed(lately) if period and each.period_id == period.id), None)


def _account(ctx: Context, client: str, project: str, note: str) -> Account:
    account = roster.account_named(ctx, client) or Account(roster.take_on(ctx, client))
    account.client.ended = False
    if project:
        return Account(account.client, roster.project_of(ctx, account.client, project))
    noted = None if account.project else roster.account_in(ctx, f"{account.client.name} {note}")
    return noted or account


def _measure(ctx: Context, length: str, day: date) -> tuple[datetime | None, int]:
    if times := request.clock_times(length, day, ctx.frame):
        start, end = times
        if end > ctx.now:
            raise Refusal(f"{clock(end, ctx.frame)} hasn't come yet, so no time was added.")
        return start, round((end - start) / timedelta(minutes=1))
    minutes = request.minutes(length)
    if minutes is None:
        raise Refusal(f"I can't read {quote(length)} as a length of time, so nothing has changed.")
    return None, minutes


def _check_room(ctx: Context, day: date, more: int, spread_over: int = 1) -> None:
    total = record.minutes_in(record.between(ctx, day, day)) + more
    if more > 0 and total > MINUTES_IN_A_DAY * spread_over:
        raise Refusal(
            f"That would make {in_hours(total)} on {day_name(day, ctx.frame)}, which is more than "
            "fits, so nothing has changed."
        )


def _overlap(ctx: Context, day: date, start: datetime, minutes: int) -> Stint | None:
    """Clock times are told to the minute, so a shared minute is no overlap."""
    end = start + timedelta(minutes=minutes - 1)
    for other in record.between(ctx, day, day):
        at = other.started_at
        if at and at < end and start < at + timedelta(minutes=other.minutes - 1):
            return other
    return None


def _read_back(ctx: Context, opening: str, stint: Stint) -> Worked:
    worked = _result(ctx, stint)
    since = f" from {clock(stint.started_at, ctx.frame)}" if stint.started_at else ""
    note = f" ({brief(stint.note, 60)})" if stint.note else ""
    in_all = (
        f", making {in_hours(worked.day_minutes)}" if worked.day_minutes != stint.minutes else ""
    )
    ctx.say(
        f"{opening} {in_hours(stint.minutes)} for {record.account_of(ctx, stint)}{note} on "
        f"{day_name(stint.day, ctx.frame)}{since}{in_all}."
    )
    return worked


def _result(ctx: Context, stint: Stint) -> Worked:
    account = record.account_of(ctx, stint)
    project = account.project_name or None
    total = _day_total(ctx, account, stint.day)
    return Worked(account.client.name, project, stint.day, stint.minutes, total)


def _day_total(ctx: Context, account: Account, day: date) -> int:
    return record.minutes_in(record.between(ctx, day, day, account.client))
