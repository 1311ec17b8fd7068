"""Showing hours: the timesheet, what is unbilled, and the gaps in a day."""

from dataclasses import dataclass
from datetime import date, datetime
from itertools import groupby

from tools.calls import Call, Choice
from tools.clients import days, roster
from tools.clients.days import Days
from tools.context import Context
from tools.hours import gaps, record, tracking
from tools.hours.tables import Stint
from tools.invoices.tables import Invoice
from tools.operation import operation
from tools.refs import MAX_CHOICES
from tools.reply import in_hours
from tools.when import day_name

# A fortnight of working days fits a phone's screen. A longer sheet is summed in chat.
MOST_DAYS_LISTED = 10


@dataclass(frozen=True)
class Row:
    day: date
    client: str
    project: str
    minutes: int
    note: str
    billed: bool
    # The invoice's number, if it has one.
    invoice: str


@dataclass(frozen=True)
class Sheet:
    # Null for what is unbilled, which is of any day.
    first: date | None
    last: date | None
    minutes: int
    rows: list[Row]
    # On timers whose time isn't in the rows.
    remarks: list[str]


@dataclass(frozen=True)
class Stretch:
    start: datetime
    end: datetime
    minutes: int
    client: str | None

    @classmethod
    def of(cls, ctx: Context, gap: gaps.Gap) -> "Stretch":
        client = gap.account.client.name if gap.account else None
        return cls(ctx.local(gap.start), ctx.local(gap.end), gap.minutes, client)


@dataclass(frozen=True)
class Stretches:
    gaps: list[Stretch]


@operation("hours.sheet", tool="money", slash="hours")
def sheet(ctx: Context, client: str = "", period: str = "") -> Sheet:
    """The timesheet for a period, such as "March" or "last week". This week if left out."""
    account = client and (
        roster.account_named(ctx, client) or roster.Account(roster.known(ctx, client))
    )
    whom = account.client if account else None
    span = days.period(ctx, period or "this week")
    stints = record.between(ctx, span.first, span.last, whom)
    if account and account.project:
        stints = [stint for stint in stints if stint.project_id == account.project_id]
    heading = f"{f'{account}, ' if account else ''}{span.words(ctx.frame)}"
    ctx.say(f"{heading}: {in_hours(record.minutes_in(stints)) if stints else 'no client hours'}.")
    if whom is None:
        for name, time in record.by_client(ctx, span.first, span.last).items():
            ctx.say(f"  {name}: {in_hours(round(time.total_seconds() / 60))}")
    elif 1 < len({stint.day for stint in stints}) <= MOST_DAYS_LISTED:
        for day, those in groupby(stints, lambda stint: stint.day):
            ctx.say(f"  {day_name(day, ctx.frame)}: {in_hours(record.minutes_in(those))}")
    if whom and (left := record.unbilled(ctx, whom)):
        ctx.say(f"Unbilled in all: {record.worth(ctx, left)}.")
    return _sheet(ctx, span, stints, tracking.uncounted(ctx, whom))


@operation("hours.unbilled")
def unbilled(ctx: Context, client: str = "") -> Sheet:
    """The time that is on no invoice yet, and what it comes to."""
    whom = roster.known(ctx, client) if client else None
    left = {each: record.unbilled(ctx, each) for each in ([whom] if whom else roster.everyone(ctx))}
    left = {each: stints for each, stints in left.items() if stints}
    for each, stints in left.items():
        since = day_name(stints[0].day, ctx.frame)
        ctx.say(f"{each.name}: {record.worth(ctx, stints)}, unbilled since {since}.")
    if not left:
        ctx.say(f"No hours are waiting to be billed{f' to {whom.name}' if whom else ''}.")
    makes = [
        Choice(f"Invoice {each.name}", Call("invoice.make", {"client": str(each.ref)}))
        for each in left
    ]
    ctx.offer(*makes[:MAX_CHOICES])
    stints = [stint for each in left.values() for stint in each]
    return _sheet(ctx, None, stints, tracking.uncounted(ctx, whom))


@operation("hours.gaps")
def find_gaps(ctx: Context, when: str = "") -> Stretches:
    """The stretches of a day that had no timer, with what they said and did then."""
    day = days.past_day(ctx, when)
    found = gaps.on(ctx, day)
    ctx.say(f"{day_name(day, ctx.frame)}:{'' if found else ' I see no gap that looks like work.'}")
    for gap in found:
        ctx.say(gap.words(ctx))
    stints = record.between(ctx, day, day)
    if found and (loose := record.minutes_in(each for each in stints if not each.started_at)):
        ctx.say(f"You've added {in_hours(loose)} with no clock times, which may cover some of it.")
    # With no sign of whose it was, the day's last client is the best guess.
    last = record.account_of(ctx, stints[-1]) if stints else None
    offers = [gap.offer(ctx, whose) for gap in found if (whose := gap.account or last)]
    ctx.offer(*offers[:MAX_CHOICES])
    return Stretches([Stretch.of(ctx, gap) for gap in found])


def _sheet(ctx: Context, span: Days | None, stints: list[Stint], remarks: list[str]) -> Sheet:
    for remark in remarks:
        ctx.say(remark)
    rows = []
    for stint in stints:
        account = record.account_of(ctx, stint)
        invoice = ctx.session.get(Invoice, stint.invoice_id) if stint.invoice_id else None
        project = account.project_name
        number = (invoice and invoice.number) or ""
        name = account.client.name
        rows.append(Row(stint.day, name, project, stint.minutes, stint.note, bool(invoice), number))
    first, last = (span.first, span.last) if span else (None, None)
    return Sheet(first, last, record.minutes_in(stints), rows, remarks)
