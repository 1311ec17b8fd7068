"""Issuing an invoice: recording one, making one from hours, and saying that it has gone out."""

import re
from datetime import date

from tools import executor
from tools.calls import Call, Choice
from tools.clients import amounts, days, rates, roster
from tools.clients.money import Money, totals
from tools.clients.tables import Client
from tools.context import Context
from tools.hours import record, tracking
from tools.hours.tables import Stint
from tools.invoices import details, drafts, ledger
from tools.invoices.ledger import Standing
from tools.invoices.tables import Invoice, InvoiceLine
from tools.operation import Refusal, ask, operation
from tools.reply import brief, in_hours, quote, series
from tools.when import day_name

# Longer than any accounts package makes one.
MAX_NUMBER_CHARS = 40

_OTHER_WAYS = "Add hours first, or name a fixed price: “invoice Acme 500”."
_NOT_RECORDED = "That invoice isn't recorded."


@operation("invoice.add", writes=True, tool="money", withheld=("again",))
def add(
    ctx: Context,
    client: str = "",
    amount: str = "",
    number: str = "",
    sent: str = "",
    due: str = "",
    what: str = "",
    again: bool = False,
) -> Standing:
    """Record an invoice that the person has sent. `amount` is its total, such as "£1,200"."""
    if not client:
        ask("Who is it to?", slot="client", expects="client_name", unanswered=_NOT_RECORDED)
    if not amount:
        prompt = "What's the invoice's total?"
        ask(prompt, slot="amount", expects="money_amount", unanswered=_NOT_RECORDED)
    whom = roster.take_on(ctx, client)
    total, sent_on = amounts.read(ctx, amount, whom.currency), days.rough_day(ctx, sent)
    twins = (
        each
        for each in ledger.invoices(ctx, whom, only_open=True)
        if (each.money, each.sent_on) == (total, sent_on) and not (number and each.number)
    )
    if not again and (twin := next(twins, None)):
        args = {"client": client, "amount": amount, "number": number, "sent": sent, "due": due}
        raise Refusal(
            f"I have this already. {ledger.line(ctx, twin)}. Is this a second one?",
            Choice(
                "Yes, a second one", Call("invoice.add", args | {"what": what, "again": True}), True
            ),
            Choice("No, the same one"),
        )
    invoice = _issue(ctx, whom, total, number, sent_on, due)
    invoice.sent_on, invoice.what = sent_on, " ".join(what.split())
    subject = f", for {brief(what, 80)}" if what else ""
    ctx.say(f"Recorded. {ledger.line(ctx, invoice)}{subject}.")
    first = min(drafts.TONES)
    is_young = drafts.days_out(ctx, invoice) < first
    ctx.say(
        f"I'll ask about it {f'at {first} days' if is_young else 'soon'}, unless it's paid by then."
    )
    if left := _up_to(ctx, whom, sent_on):
        label = f"It covers the unbilled {in_hours(record.minutes_in(left))}"
        ctx.offer(Choice(label, Call("invoice.cover", {"which": str(invoice.ref)})))
    return Standing.of(ctx, invoice)


@operation("invoice.cover", writes=True, intent="")
def cover(ctx: Context, which: str = "") -> Standing:
    """A recorded invoice was for the hours that were unbilled when it went out."""
    invoice = ledger.one(ctx, ledger.meant(ctx, which), Call("invoice.cover"))
    left = _up_to(ctx, ctx.session.get_one(Client, invoice.client_id), invoice.issued_on)
    if invoice.voided_on or not left:
        raise Refusal(f"No unbilled time can go on {ledger.name(invoice)}, so nothing has changed.")
    for stint in left:
        stint.invoice_id = invoice.id
    time = in_hours(record.minutes_in(left))
    ctx.say(f"That {time} is marked as billed, on {ledger.name(invoice)}.")
    ctx.did(f"marking {time} as billed")
    ctx.show(invoice.ref)
    return Standing.of(ctx, invoice)


@operation("invoice.make", writes=True, intent="invoice.add", tool="money", withheld=("checked",))
def make(
    ctx: Context,
    client: str,
    period: str = "",
    number: str = "",
    due: str = "",
    rate: str = "",
    checked: bool = False,
) -> Standing:
    """Make an invoice from a client's unbilled hours. The person sends it."""
    whom = roster.named(ctx, client)
    if whom is None:
        raise Refusal(f"I have no hours for {quote(client)}, so I made no invoice. {_OTHER_WAYS}")
    span = days.period(ctx, period) if period else None
    stints = [s for s in record.unbilled(ctx, whom) if not span or span.first <= s.day <= span.last]
    remarks = tracking.uncounted(ctx, whom)
    if not stints:
        during = f" for {span.words(ctx.frame)}" if span else ""
        raise Refusal(
            " ".join(
                [
                    f"{whom.name} has no unbilled hours{during}, so I made no invoice.",
                    *(remarks or [_OTHER_WAYS]),
                ]
            )
        )
    if rate:
        executor.run(ctx, Call("client.rate", {"client": client, "rate": rate}))
    elif not all(rates.on(ctx, record.account_of(ctx, each), each.day) for each in stints):
        prompt = f"What's your hourly rate for {whom.name}?"
        ask(prompt, slot="rate", expects="rate_terms", unanswered="No invoice was made.")
    if not checked:
        args = {"client": client, "period": period, "number": number, "due": due, "rate": rate}
        _question_long_runs(ctx, stints, Call("invoice.make", args | {"checked": True}))
    charges = record.charges(ctx, stints)
    total, *others = totals(charge.amount for charge in charges)
    if total.amount <= 0:
        raise Refusal(f"The unbilled time for {whom.name} comes to {total}, so I made no invoice.")
    invoice = _issue(ctx, whom, total, number or ledger.next_number(ctx), ctx.frame.today, due)
    for charge in charges:
        if charge.rate.currency == total.currency:
            _bill(ctx, invoice, charge)
    ctx.say(drafts.document(ctx, invoice))
    if others:
        remarks.append(f"{series([*map(str, others)])} is in another currency, and stays unbilled.")
    for remark in remarks:
        ctx.say(remark)
    return _hand_over(ctx, invoice)


@operation("invoice.fixed", writes=True, intent="invoice.add")
def make_fixed(
    ctx: Context, client: str, amount: str, number: str = "", due: str = "", what: str = ""
) -> Standing:
    """Make an invoice for a fixed price. The person sends it."""
    whom = roster.take_on(ctx, client)
    total = amounts.read(ctx, amount, whom.currency)
    invoice = _issue(ctx, whom, total, number or ledger.next_number(ctx), ctx.frame.today, due)
    invoice.what = " ".join(what.split())
    ctx.say(drafts.document(ctx, invoice))
    return _hand_over(ctx, invoice)


@operation("invoice.sent", writes=True, intent="invoice.add")
def mark_sent(ctx: Context, which: str = "", when: str = "") -> Standing:
    """Say when an invoice went out. Follow-ups count from then."""
    rivals = ledger.meant(ctx, which)
    unsent = [each for each in rivals if ledger.state_of(each) == "unsent"]
    invoice = ledger.one(ctx, unsent or rivals, Call("invoice.sent", {"when": when}))
    if invoice.voided_on or (invoice.sent_on and not when):
        raise Refusal(f"{ledger.line(ctx, invoice)}. Nothing has changed.")
    invoice.sent_on = days.rough_day(ctx, when)
    ctx.say(f"{ledger.line(ctx, invoice)}. I'll keep count from there.")
    ctx.did(f"marking {ledger.name(invoice)} as sent")
    ctx.show(invoice.ref)
    return Standing.of(ctx, invoice)


def _issue(ctx: Context, whom: Client, total: Money, number: str, day: date, due: str) -> Invoice:
    number = " ".join(number.split()).lstrip("#")
    if len(number) > MAX_NUMBER_CHARS or (
        number and not re.fullmatch(r"[\w./-]*\d[\w./-]*", number)
    ):
        raise Refusal(
            f"An invoice's number has a digit, no spaces and at most {MAX_NUMBER_CHARS} "
            f"characters, so {quote(number)} won't do. Nothing has changed."
        )
    for other in ledger.invoices(ctx, whom, only_open=False):
        if number and (other.number or "").casefold() == number.casefold() and not other.voided_on:
            raise Refusal(
                f"I have that number already. {ledger.line(ctx, other)}. "
                "To replace it, void it first."
            )
    due_on = details.due_day(ctx, due, day) if due else None
    if due and not due_on:
        ctx.footnote(f"I can't read {quote(due)} as a day, so it has no due date.")
    whom.currency = total.currency
    invoice = Invoice(
        client_id=whom.id, addressee=whom.name, number=number or None, issued_on=day, due_on=due_on
    )
    invoice.amount, invoice.currency = total.amount, total.currency
    ctx.show(ctx.save(invoice).ref)
    ctx.did(ledger.name(invoice))
    return invoice


def _hand_over(ctx: Context, invoice: Invoice) -> Standing:
    ctx.say("It's yours to send. Say “sent it” when it has gone, and I'll keep count from then.")
    ctx.offer(Choice("Sent it", Call("invoice.sent", {"which": str(invoice.ref)})))
    return Standing.of(ctx, invoice)


def _bill(ctx: Context, invoice: Invoice, charge: record.Charge) -> None:
    ends = dict.fromkeys(drafts.long_date(charge.stints[at].day) for at in (0, -1))
    work = charge.account.project_name or "Work"
    ctx.save(
        InvoiceLine(
            invoice_id=invoice.id,
            text=f"{work}, {' to '.join(ends)}",
            minutes=charge.minutes,
            rate=charge.rate.amount,
            amount=charge.amount.amount,
        )
    )
    for stint in charge.stints:
        stint.invoice_id = invoice.id


def _question_long_runs(ctx: Context, stints: list[Stint], go_on: Call) -> None:
    if long := [stint for stint in stints if stint.doubtful]:
        runs = [f"{in_hours(each.minutes)} on {day_name(each.day, ctx.frame)}" for each in long]
        name, day = record.account_of(ctx, long[0]).client.name, long[0].day
        raise Refusal(
            f"The timer ran unbroken for {series(runs)}. If it was left on, tell me the day's "
            f"real total first: “{name} was 3h on {drafts.long_date(day)}”. Was it all work?",
            Choice("Yes, bill it all", go_on, affirms=True),
            Choice("No"),
        )


def _up_to(ctx: Context, whom: Client, day: date) -> list[Stint]:
    return [stint for stint in record.unbilled(ctx, whom) if stint.day <= day]
