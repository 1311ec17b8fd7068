"""What is raised unasked: an unpaid invoice, one that hasn't gone out, and a quiet client."""

from datetime import date, timedelta

from sqlalchemy import func, select

from memory.messages import PERSON, Message
from tools.attention.nudge import Nudge, Topic, rule, topic
from tools.attention.tables import Decision
from tools.calls import Call, Choice
from tools.clients import roster
from tools.clients.tables import Client
from tools.context import Context
from tools.focus import state as focus
from tools.hours.tables import Stint
from tools.invoices import drafts, ledger
from tools.invoices.tables import Invoice, Payment
from tools.when import day_name

# A made invoice that has sat this long has slipped their mind.
UNSENT_FOR = timedelta(days=2)
# Longer than a holiday, and soon enough for a hello to need no excuse.
QUIET_FOR = timedelta(days=21)

_ANSWERS = ("invoice.paid", "invoice.follow_up", "invoice.not_yet", "invoice.void", "invoice.sent")
INVOICES = topic(Topic("invoices", "invoices", "pattern", _ANSWERS, priority=4, is_sensitive=True))
QUIET = topic(
    Topic(
        "quiet_clients",
        "quiet clients",
        "pattern",
        ("client.hello", "client.heard", "client.end"),
        priority=7,
        is_sensitive=True,
    )
)


@rule
def unpaid_invoices(ctx: Context) -> list[Nudge]:
    """Only the last stage reached is raised, so two that were missed make one message."""
    nudges = []
    for invoice in ledger.invoices(ctx, only_open=True):
        if stage := drafts.stage(ctx, invoice):
            nudges.append(_unpaid(ctx, invoice, stage))
        elif not invoice.sent_on and ctx.frame.today - invoice.issued_on >= UNSENT_FOR:
            nudges.append(_unsent(ctx, invoice))
    return nudges


def _unpaid(ctx: Context, invoice: Invoice, stage: int) -> Nudge:
    name, left, tone = ledger.name(invoice), ledger.owed(ctx, invoice), drafts.TONES[stage]
    age, this = drafts.days_out(ctx, invoice), {"which": str(invoice.ref)}
    # A merged nudge has no quick answers, so the offer is in its words too.
    offer = f"I can draft a {tone} follow-up: say “chase {invoice.addressee}”."
    wordings = (
        f"It's {age} days since {name} went out, and I have {left} down as unpaid. {offer}",
        f"I still have {left} open on {name}, sent {age} days ago. {offer}",
        f"No payment is recorded for the {left} on {name}, {age} days on. {offer}",
    )
    choices = [
        Choice("Yes, it's paid", Call("invoice.paid", this), affirms=True, attests=True),
        Choice(f"Not yet: draft a {tone} follow-up", Call("invoice.follow_up", this)),
        Choice("Part of it", Call("invoice.paid", this | {"in_part": True})),
    ]
    occasion = f"{invoice.id} at {stage}"
    return Nudge(INVOICES, occasion, wordings, "Has it been paid?", choices, invoice.ref)


def _unsent(ctx: Context, invoice: Invoice) -> Nudge:
    this, made = {"which": str(invoice.ref)}, day_name(invoice.issued_on, ctx.frame)
    name = ledger.name(invoice)
    wordings = (
        f"We made {name} on {made}, for {invoice.money}, and I don't have it down as sent.",
        f"There's {invoice.money} waiting in {name}, made on {made} and not marked as sent.",
    )
    choices = [
        Choice("Yes, sent", Call("invoice.sent", this), affirms=True, attests=True),
        Choice("Not yet: show it", Call("invoice.show", this)),
    ]
    occasion = f"{invoice.id} unsent"
    return Nudge(INVOICES, occasion, wordings, "Has it gone out?", choices, invoice.ref)


@rule
def quiet_clients(ctx: Context) -> list[Nudge]:
    nudges = []
    for client in roster.everyone(ctx):
        last = None if client.ended else _last_dealing(ctx, client)
        if last is None or ctx.frame.today - last < QUIET_FOR:
            continue
        occasion = f"{client.id} since {last}"
        sent = select(Decision.sent_at).filter_by(topic=QUIET.name, occasion=occasion)
        if ctx.session.scalar(sent) or _has_come_up(ctx, client):
            continue
        since, this = ledger.dated(ctx, last), {"client": str(client.ref)}
        wordings = (
            f"It's been quiet with {client.name}: the last I know of them is from {since}.",
            f"{client.name} has been quiet for a while. I have nothing new since {since}.",
        )
        choices = [
            Choice("Draft a check-in", Call("client.hello", this), affirms=True),
            Choice("We've been in touch", Call("client.heard", this)),
            Choice("The work has ended", Call("client.end", this)),
        ]
        question = "Shall I draft a check-in?"
        nudges.append(Nudge(QUIET, occasion, wordings, question, choices, client.ref))
    return nudges


def _last_dealing(ctx: Context, client: Client) -> date | None:
    """None for someone who only owes money: the invoice's own follow-ups see to them."""
    worked = ctx.session.scalar(select(func.max(Stint.day)).filter_by(client_id=client.id))
    if worked and ctx.frame.today - worked < QUIET_FOR:
        # Nothing later could make them less quiet than that.
        return worked
    theirs = Invoice.client_id == client.id
    if not worked and ctx.session.scalar(select(Invoice.id).where(theirs, Invoice.is_open)):
        return None
    issued = select(func.max(func.coalesce(Invoice.sent_on, Invoice.issued_on))).where(theirs)
    paid = select(func.max(Payment.day)).join(Invoice).where(theirs)
    days = [worked, ctx.session.scalar(issued), ctx.session.scalar(paid)]
    return max([ctx.frame.day_of(client.in_touch_at), *filter(None, days)])


def _has_come_up(ctx: Context, client: Client) -> bool:
    """They are being worked for now, or the person has told of them lately."""
    told = select(Message.text).filter_by(speaker=PERSON, standing="told")
    texts = list(ctx.session.scalars(told.where(Message.at >= ctx.now - QUIET_FOR)))
    texts += [period.title] if (period := focus.current(ctx)) else []
    return any(roster.mentioned(ctx, text) is client for text in texts)
