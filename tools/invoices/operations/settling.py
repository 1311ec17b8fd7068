"""Closing an invoice: payments, whole or in part, and voiding."""

import re
from dataclasses import dataclass
from datetime import date

from sqlalchemy import select

from tools.calls import Call, Choice
from tools.clients import amounts, days
from tools.clients.money import Money, totals
from tools.context import Context
from tools.hours import record
from tools.hours.tables import Stint
from tools.invoices import ledger
from tools.invoices.ledger import Standing
from tools.invoices.tables import Invoice, Payment
from tools.operation import Refusal, ask, operation
from tools.reply import in_hours


@dataclass(frozen=True)
class Settled:
    invoices: list[Standing]


@operation("invoice.paid", writes=True, tool="money")
def paid(
    ctx: Context, which: str = "", amount: str = "", when: str = "", in_part: bool = False
) -> Settled:
    """Record a payment. `which` is an invoice's number or a client. No `amount` means in full."""
    rivals, day = ledger.meant(ctx, which), days.rough_day(ctx, when)
    if rivals and not rivals[0].is_open:
        raise Refusal(f"{ledger.line(ctx, rivals[0])}. Nothing is owed, so nothing has changed.")
    if in_part and not amount:
        unanswered = "No payment is recorded."
        ask("How much came in?", slot="amount", expects="money_amount", unanswered=unanswered)
    settled = _settled_by(ctx, rivals, amount)
    for invoice in settled:
        _pay(ctx, invoice, ledger.owed(ctx, invoice), day)
    if not settled:
        call = Call("invoice.paid", {"amount": amount, "when": when})
        settled = [invoice := ledger.one(ctx, rivals, call)]
        _pay(ctx, invoice, _part(ctx, invoice, amount, call), day)
    ctx.did(f"the payment from {settled[0].addressee}")
    ctx.show(*(invoice.ref for invoice in settled))
    return Settled([Standing.of(ctx, invoice) for invoice in settled])


@operation("invoice.amend_payment", writes=True, intent="invoice.paid")
def amend_payment(ctx: Context, amount: str = "", which: str = "") -> Standing:
    """Change the amount of an invoice's last payment. No `amount` means all that was owed."""
    call = Call("invoice.amend_payment", {"amount": amount})
    invoice = ledger.one(ctx, ledger.meant(ctx, which), call)
    if invoice.voided_on or not (earlier := ledger.payments(ctx, invoice)):
        raise Refusal("That has no payment to change, so nothing has changed.")
    was, day = Money(earlier[-1].amount, invoice.currency), earlier[-1].day
    ctx.session.delete(earlier[-1])
    came = _part(ctx, invoice, amount, call)
    ctx.say(f"Took off the payment of {was}.")
    _pay(ctx, invoice, came, day)
    ctx.did(f"the change to the payment from {invoice.addressee}")
    ctx.show(invoice.ref)
    return Standing.of(ctx, invoice)


@operation("invoice.unpaid", writes=True, intent="")
def unpaid(ctx: Context, which: str = "") -> Standing:
    """Take back an invoice's last payment, which bounced or was a mistake."""
    rivals = [
        each for each in ledger.meant(ctx, which, closed_too=True) if ledger.payments(ctx, each)
    ]
    if not rivals:
        raise Refusal("No payment is recorded for that, so nothing has changed.")
    invoice = ledger.one(ctx, rivals, Call("invoice.unpaid"))
    payment = ledger.payments(ctx, invoice)[-1]
    ctx.session.delete(payment)
    invoice.is_open = not invoice.voided_on
    ctx.say(f"Took off the payment of {Money(payment.amount, invoice.currency)}.")
    ctx.say(f"{ledger.line(ctx, invoice)}.")
    ctx.did(f"removing a payment from {invoice.addressee}")
    ctx.show(invoice.ref)
    return Standing.of(ctx, invoice)


@operation("invoice.void", writes=True)
def void(ctx: Context, which: str = "", write_off: bool = False) -> Standing:
    """Void an invoice. Its hours can be billed again, unless it is written off or part paid."""
    call = Call("invoice.void", {"write_off": write_off})
    invoice = ledger.one(ctx, ledger.meant(ctx, which), call)
    if not invoice.is_open:
        advice = "" if invoice.voided_on else " If the payment fell through, mark it unpaid first."
        raise Refusal(f"{ledger.line(ctx, invoice)}. Nothing has changed.{advice}")
    invoice.voided_on, invoice.is_open = ctx.frame.today, False
    ctx.say(
        f"{ledger.name(invoice, opens=True)}, for {invoice.money}, is void. It stays on record, "
        "and I won't ask about it."
    )
    stints = ctx.session.scalars(select(Stint).filter_by(invoice_id=invoice.id)).all()
    if (so_far := ledger.paid(ctx, invoice)).amount:
        ctx.say(
            f"The {so_far} that was paid stays recorded{', and its hours billed' * bool(stints)}."
        )
    elif stints and not write_off:
        for stint in stints:
            stint.invoice_id = None
        ctx.say(f"Its {in_hours(record.minutes_in(stints))} can be billed again.")
    ctx.did(f"voiding {ledger.name(invoice)}")
    ctx.show(invoice.ref)
    return Standing.of(ctx, invoice)


@operation("invoice.change", intent="")
def change(ctx: Context, which: str = "") -> Standing:
    """An issued invoice can't be changed, so offer to void it."""
    invoice = ledger.one(ctx, ledger.meant(ctx, which), Call("invoice.change"))
    ctx.say(f"{ledger.line(ctx, invoice)}. An issued invoice stays as it is.")
    if invoice.is_open:
        yes = Choice("Yes, void it", Call("invoice.void", {"which": str(invoice.ref)}), True)
        ctx.offer(yes, Choice("No"), prompt="Shall I void it, so that another can take its place?")
    return Standing.of(ctx, invoice)


def _settled_by(ctx: Context, rivals: list[Invoice], amount: str) -> list[Invoice]:
    """Of several, the one that an amount pays exactly, or all of one client's that it does."""
    is_one_client = len({each.client_id for each in rivals}) == 1
    if amount == "all" and is_one_client:
        return rivals
    if len(rivals) < 2 or not amounts.whole(amount):
        return []
    exact = [e for e in rivals if amounts.read(ctx, amount, e.currency) == ledger.owed(ctx, e)]
    if len(exact) == 1:
        return exact
    in_all = totals(ledger.owed(ctx, each) for each in rivals)
    is_everything = in_all == [amounts.read(ctx, amount, rivals[0].currency)]
    return rivals if is_everything and is_one_client else []


def _part(ctx: Context, invoice: Invoice, amount: str, call: Call) -> Money:
    left = ledger.owed(ctx, invoice)
    if amount in ("", "all") or re.search("(other|second) half", amount, re.IGNORECASE):
        return left
    if share := re.fullmatch(r"(?:the first )?half|([1-9]\d?) ?%", amount, re.IGNORECASE):
        came = invoice.money.times(int(share[1] or 50), 100)
        # Two halves of an odd sum, each rounded up, still pay it.
        came = left if left.amount == invoice.amount - came.amount and not share[1] else came
    else:
        came = amounts.read(ctx, amount, invoice.currency)
    if came.currency != left.currency or came.amount > left.amount:
        fault = "is in another currency" if came.currency != left.currency else "is more than that"
        raise Refusal(
            f"{left} is owed on {ledger.name(invoice)}, and {came} {fault}, so nothing has "
            "changed. Is it paid in full?",
            Choice("Yes, in full", call.having(which=str(invoice.ref), amount=""), affirms=True),
            Choice("No"),
        )
    return came


def _pay(ctx: Context, invoice: Invoice, came: Money, day: date) -> None:
    ctx.save(Payment(invoice_id=invoice.id, day=day, amount=came.amount))
    left = ledger.owed(ctx, invoice)
    invoice.is_open, invoice.sent_on = bool(left.amount), invoice.sent_on or invoice.issued_on
    on = "" if day == ctx.frame.today else f" on {ledger.dated(ctx, day)}"
    how = f"{left} is still to come" if invoice.is_open else "it's paid in full"
    ctx.say(f"{came} came in{on} for {ledger.name(invoice)}, and {how}.")
