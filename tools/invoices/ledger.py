"""How the invoices stand, and which one some words mean."""

import re
from dataclasses import dataclass
from datetime import date
from typing import Literal

from sqlalchemy import select

from tools import counterparts
from tools.calls import Call, Choice
from tools.clients import roster
from tools.clients.money import Money
from tools.clients.tables import Client
from tools.context import Context
from tools.hours import record
from tools.invoices import details
from tools.invoices.tables import Invoice, Payment
from tools.operation import Refusal
from tools.refs import MAX_CHOICES
from tools.reply import capital, quote
from tools.when import day_name
from tools.words import gist

State = Literal["unsent", "unpaid", "paid", "void"]


@dataclass(frozen=True)
class Standing:
    """What operations give back. Amounts are exact, as text."""

    id: int
    number: str | None
    client: str
    currency: str
    amount: str
    paid: str
    owed: str
    state: State
    issued_on: date
    sent_on: date | None
    due_on: date | None

    @classmethod
    def of(cls, ctx: Context, it: Invoice) -> "Standing":
        figures = it.money.figure, paid(ctx, it).figure, owed(ctx, it).figure
        days = it.issued_on, it.sent_on, it.due_on
        return cls(it.id, it.number, it.addressee, it.currency, *figures, state_of(it), *days)


def invoices(ctx: Context, client: Client | None = None, *, only_open: bool) -> list[Invoice]:
    """Oldest first."""
    query = select(Invoice).order_by(Invoice.issued_on, Invoice.id)
    query = query.filter_by(client_id=client.id) if client else query
    return list(ctx.session.scalars(query.filter_by(is_open=True) if only_open else query))


def payments(ctx: Context, invoice: Invoice) -> list[Payment]:
    query = select(Payment).filter_by(invoice_id=invoice.id).order_by(Payment.id)
    return list(ctx.session.scalars(query))


def invoiced(ctx: Context, first: date, last: date, client: Client | None) -> list[Money]:
    query = select(Invoice).filter_by(voided_on=None).where(Invoice.issued_on.between(first, last))
    query = query.where(Invoice.client_id == client.id) if client else query
    return [e.money for e in ctx.session.scalars(query.order_by(Invoice.issued_on, Invoice.id))]


def received(ctx: Context, first: date, last: date, client: Client | None) -> list[Money]:
    query = select(Payment.amount, Invoice.currency).join(Invoice)
    query = query.where(Payment.day.between(first, last)).order_by(Invoice.issued_on, Invoice.id)
    query = query.where(Invoice.client_id == client.id) if client else query
    return [Money(amount, currency) for amount, currency in ctx.session.execute(query)]


def paid(ctx: Context, invoice: Invoice) -> Money:
    return Money(
        sum((p.amount for p in payments(ctx, invoice)), invoice.amount * 0), invoice.currency
    )


def owed(ctx: Context, invoice: Invoice) -> Money:
    left = invoice.amount - paid(ctx, invoice).amount
    return Money(left * (not invoice.voided_on), invoice.currency)


def state_of(invoice: Invoice) -> State:
    if invoice.is_open:
        return "unpaid" if invoice.sent_on else "unsent"
    return "void" if invoice.voided_on else "paid"


def open_with(ctx: Context, client: Client) -> list[str]:
    """What is unpaid and unbilled, as whole sentences."""
    lines = [f"{line(ctx, each)}." for each in invoices(ctx, client, only_open=True)]
    if left := record.unbilled(ctx, client):
        lines.append(
            f"Unbilled since {day_name(left[0].day, ctx.frame)}: {record.worth(ctx, left)}."
        )
    return lines


@counterparts.source
def _client_in_a_meeting(ctx: Context, text: str) -> list[counterparts.Counterpart]:
    # A guest's address names them too: "jo@acme.com".
    client = roster.mentioned(ctx, text)
    return [counterparts.Counterpart(client.name, open_with(ctx, client))] if client else []


def name(invoice: Invoice, *, opens: bool = False) -> str:
    """ "invoice 42 to Acme", or "the invoice to Acme"."""
    text = f"invoice {invoice.number}" if invoice.number else "the invoice"
    return f"{capital(text) if opens else text} to {invoice.addressee}"


def line(ctx: Context, invoice: Invoice) -> str:
    left, state = owed(ctx, invoice), state_of(invoice)
    is_part = invoice.is_open and left != invoice.money
    parts = [f"{left} left of {invoice.money}" if is_part else str(invoice.money)]
    parts.append(f"sent {dated(ctx, invoice.sent_on)}" if invoice.sent_on else "not sent")
    if not invoice.is_open:
        parts.append(state)
    elif invoice.due_on:
        parts.append(f"due {day_name(invoice.due_on, ctx.frame)}")
    return f"{name(invoice, opens=True)}: {', '.join(parts)}"


def dated(ctx: Context, day: date) -> str:
    ago = (ctx.frame.today - day).days
    distance = f"{ago} days ago" if ago > 1 else "yesterday" if ago == 1 else "today"
    return f"{day_name(day, ctx.frame)} ({distance})"


def numbered(ctx: Context, number: str) -> list[Invoice]:
    """Those with this number, where "42" is also "INV-0042". A void one gives way to another."""
    every = [each for each in invoices(ctx, only_open=False) if each.number]
    found = [each for each in every if (each.number or "").casefold() == number.casefold()]
    if not found and (digits := re.fullmatch(r"(?:inv-?)?0*(\d+)", number, re.IGNORECASE)):
        found = [each for each in every if re.search(rf"(?<!\d)0*{digits[1]}$", each.number or "")]
    return [each for each in found if not each.voided_on] or found[-1:]


def in_view(ctx: Context) -> list[Invoice]:
    shown = (ctx.session.get(Invoice, ref.id) for ref in ctx.floor.focus if ref.kind == "invoice")
    return list(filter(None, shown))


def about(ctx: Context, text: str) -> list[Invoice]:
    """The open ones that are for this work: "the logo"."""
    said = gist(text)
    return (
        [each for each in invoices(ctx, only_open=True) if said <= gist(each.what)] if said else []
    )


def meant(ctx: Context, which: str, *, closed_too: bool = False) -> list[Invoice]:
    """All that a number, a client's name or "it" could mean. If any is open, only those."""
    if exact := re.fullmatch(r"invoice:(\d{1,15})", which):
        return list(filter(None, [ctx.session.get(Invoice, int(exact[1]))]))
    if re.fullmatch(r"(?:the|my|that) (?:last|latest|newest) invoice", which, re.IGNORECASE):
        newest = select(Invoice).filter_by(voided_on=None).order_by(Invoice.id.desc()).limit(1)
        return list(ctx.session.scalars(newest))
    client, found = roster.named(ctx, which), []
    is_a_number = re.fullmatch(details.NUMBER, which, re.IGNORECASE)
    told = details.parse(ctx, f"invoice {which}" if is_a_number and not client else which)
    client = client or roster.named(ctx, told.name if told else "")
    if told and told.number and not roster.named(ctx, which):
        found = [e for e in numbered(ctx, told.number) if not client or e.client_id == client.id]
    elif client:
        found = invoices(ctx, client, only_open=not closed_too)
        found = found or invoices(ctx, client, only_open=False)
    elif told and told.name:
        found = about(ctx, told.name)
    elif told:
        found = in_view(ctx) or invoices(ctx, only_open=True)
    if not found:
        whose = (
            f"for {client.name}"
            if client and not (told and told.number)
            else f"like {quote(which)}"
        )
        raise Refusal(
            f"I have no invoice {whose if which else 'open'}, so nothing has changed. "
            "“Sent invoice 42 to Acme for 500” records one."
        )
    return [each for each in found if each.is_open and not closed_too] or found[::-1]


def one(ctx: Context, rivals: list[Invoice], call: Call) -> Invoice:
    """In doubt, offer `call` for each as its `which`."""
    if len(rivals) == 1:
        return rivals[0]
    if not rivals:
        raise Refusal("That invoice is no longer there, so nothing has changed.")
    choices = [
        Choice(line(ctx, each), call.having(which=str(each.ref))) for each in rivals[:MAX_CHOICES]
    ]
    raise Refusal("Which invoice do you mean?", *choices, Choice("None of these"))


def next_number(ctx: Context) -> str:
    """After "INV-009" comes "INV-010". No number is given out twice, even a void one."""
    used = ctx.session.scalars(select(Invoice.number).order_by(Invoice.id.desc())).all()
    parts = [found for n in used if n and (found := re.fullmatch(r"(.*?)(\d+)(\D*)", n))]
    if not parts:
        return "1"
    prefix, digits, _ = parts[0].groups()
    highest = max(int(each[2]) for each in parts if each[1].casefold() == prefix.casefold())
    return f"{prefix}{highest + 1:0{len(digits)}}"
