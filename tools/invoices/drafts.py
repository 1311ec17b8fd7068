"""The words for the person to send: an invoice, a follow-up, a hello. Pattern sends none."""

from datetime import date

from sqlalchemy import select

from tools.clients.money import Money
from tools.clients.tables import Client
from tools.context import Context
from tools.invoices import ledger
from tools.invoices.tables import Invoice, InvoiceLine
from tools.reply import in_hours
from tools.when.wording import MONTH_NAMES

# The days from sending at which an unpaid invoice is raised, as in an accountant's ageing report.
TONES = {30: "friendly", 60: "firm", 90: "final"}

_FOLLOW_UPS = {
    "friendly": (
        "Hi {name}, I hope all is well. A quick note about {invoice}. {standing} Could you let me "
        "know when to expect it? If it's already on its way, thank you!"
    ),
    "firm": (
        "Hello {name}, I'm following up on {invoice}, {days} days ago. {standing} Please arrange "
        "payment within 7 days, or tell me if something is holding it up. Thank you."
    ),
    "final": (
        "Dear {name}, this is a final reminder about {invoice}, {days} days ago. {standing} Please "
        "pay in full within 7 days. Otherwise I will have to pause any further work and consider "
        "steps to recover it."
    ),
}


def stage(ctx: Context, invoice: Invoice) -> int | None:
    """The last stage that it has reached."""
    return max((days for days in TONES if days <= days_out(ctx, invoice)), default=None)


def days_out(ctx: Context, invoice: Invoice) -> int:
    return (ctx.frame.today - invoice.sent_on).days if invoice.sent_on else 0


def follow_up(ctx: Context, invoice: Invoice, tone: str) -> str:
    assert invoice.sent_on is not None
    paid, owed = ledger.paid(ctx, invoice), ledger.owed(ctx, invoice)
    standing = f"Thank you for the {paid} so far; {owed} is still open" if paid.amount else ""
    standing = standing or "I have no record of payment yet"
    if due := invoice.due_on:
        standing += f", and it {'was' if due < ctx.frame.today else 'is'} due on {long_date(due)}"
    which = f"invoice {invoice.number}" if invoice.number else "my invoice"
    return _FOLLOW_UPS[tone].format(
        name=invoice.addressee,
        invoice=f"{which} for {invoice.money}, sent on {long_date(invoice.sent_on)}",
        days=days_out(ctx, invoice),
        standing=f"{standing}.",
    )


def hello(client: Client) -> str:
    return (
        f"Hi {client.name}, it's been a few weeks, so I thought I'd check in. How are things "
        "going, and is there anything coming up that I can help with?"
    )


def document(ctx: Context, invoice: Invoice) -> str:
    """The same words whenever it is asked for."""
    lines = [f"{ledger.name(invoice, opens=True)}, {long_date(invoice.issued_on)}", invoice.what]
    query = select(InvoiceLine).filter_by(invoice_id=invoice.id).order_by(InvoiceLine.id)
    for line in ctx.session.scalars(query):
        rate, amount = (Money(figure, invoice.currency) for figure in (line.rate, line.amount))
        lines.append(f"{line.text}: {in_hours(line.minutes)} at {rate} an hour = {amount}")
    due = f", due {long_date(invoice.due_on)}" if invoice.due_on else ""
    return "\n".join(filter(None, [*lines, f"Total: {invoice.money}{due}"]))


def long_date(day: date) -> str:
    return f"{day.day} {MONTH_NAMES[day.month]} {day.year}"
