"""Showing invoices, and drafting what the person may send about them."""

from dataclasses import dataclass
from typing import Literal

from tools.calls import Call, Choice
from tools.clients import days, roster
from tools.clients.money import Money, summed, totals
from tools.context import Context
from tools.hours import record
from tools.invoices import drafts, ledger
from tools.invoices.ledger import Standing
from tools.operation import Refusal, operation
from tools.reply import count

_NEVER_SENT = "Here's a {kind} to copy. I haven't sent anything."


@dataclass(frozen=True)
class Book:
    invoices: list[Standing]
    # By currency.
    owed: dict[str, str]


@dataclass(frozen=True)
class Takings:
    """Each by currency. Void invoices are not counted as invoiced."""

    invoiced: dict[str, str]
    received: dict[str, str]


@dataclass(frozen=True)
class Draft:
    text: str


@operation("invoice.list", tool="money", slash="invoices")
def list_invoices(ctx: Context, client: str = "", everything: bool = False) -> Book:
    """Who owes what. With `everything`, paid and void invoices too."""
    whom = roster.known(ctx, client) if client else None
    shown = ledger.invoices(ctx, whom, only_open=not everything)
    still_open = [each for each in shown if each.is_open]
    owed = [ledger.owed(ctx, each) for each in still_open]
    if len(owed) > 1:
        ctx.say(f"{summed(owed)} is owed to you, on {count(len(owed), 'invoice')}.")
    elif not owed:
        ctx.say(f"No invoice{f' to {whom.name}' if whom else ''} is waiting to be paid.")
    if whom and not shown:
        shown = ledger.invoices(ctx, whom, only_open=False)[-1:]
    # Unnumbered, since "2" would be taken for an invoice's number.
    for each in shown:
        ctx.say(f"{ledger.line(ctx, each)}.")
    clients = [whom] if whom else roster.everyone(ctx)
    if left := [stint for each in clients for stint in record.unbilled(ctx, each)]:
        ctx.say(f"Not invoiced yet: {record.worth(ctx, left)}.")
    ctx.show(*(each.ref for each in still_open))
    return Book([Standing.of(ctx, each) for each in shown], _by_currency(owed))


@operation("invoice.show")
def show(ctx: Context, which: str = "") -> Standing:
    """An invoice as it was issued, and its payments."""
    invoice = ledger.one(ctx, ledger.meant(ctx, which), Call("invoice.show"))
    ctx.say(drafts.document(ctx, invoice))
    for payment in ledger.payments(ctx, invoice):
        ctx.say(
            f"Paid on {drafts.long_date(payment.day)}: {Money(payment.amount, invoice.currency)}"
        )
    if invoice.voided_on:
        ctx.say(f"Void since {drafts.long_date(invoice.voided_on)}")
    elif invoice.is_open and ledger.paid(ctx, invoice).amount:
        ctx.say(f"Left to pay: {ledger.owed(ctx, invoice)}")
    ctx.show(invoice.ref)
    return Standing.of(ctx, invoice)


@operation("invoice.totals")
def takings(ctx: Context, period: str = "", client: str = "") -> Takings:
    """What was invoiced and what came in during a period. This month if left out."""
    span = days.period(ctx, period or "this month")
    whom = roster.known(ctx, client) if client else None
    invoiced = ledger.invoiced(ctx, span.first, span.last, whom)
    received = ledger.received(ctx, span.first, span.last, whom)
    ctx.say(
        f"{f'{whom.name}, ' if whom else ''}{span.words(ctx.frame)}: "
        f"{summed(invoiced) or 'nothing'} invoiced; {summed(received) or 'nothing'} came in."
    )
    worked = record.between(ctx, span.first, span.last, whom)
    if left := [stint for stint in worked if stint.minutes and not stint.invoice_id]:
        ctx.say(f"Worked, and not invoiced yet: {record.worth(ctx, left)}.")
    return Takings(_by_currency(invoiced), _by_currency(received))


@operation("invoice.follow_up", tool="money", mcp=False)
def follow_up(
    ctx: Context, which: str = "", tone: Literal["", "friendly", "firm", "final"] = ""
) -> Draft:
    """Draft a follow-up on an unpaid invoice, as firm as its age calls for. Nothing is sent."""
    rivals = ledger.meant(ctx, which)
    old = [each for each in rivals if drafts.stage(ctx, each)]
    invoice = ledger.one(ctx, old or rivals, Call("invoice.follow_up", {"tone": tone}))
    if ledger.state_of(invoice) == "unsent":
        sent = Call("invoice.sent", {"which": str(invoice.ref), "when": str(invoice.issued_on)})
        raise Refusal(
            f"{ledger.line(ctx, invoice)}. Did it go out when we made it?",
            Choice("Yes, mark it sent", sent, affirms=True),
            Choice("Not yet: show it", Call("invoice.show", {"which": str(invoice.ref)})),
        )
    if ledger.state_of(invoice) != "unpaid":
        raise Refusal(f"{ledger.line(ctx, invoice)}. There's nothing to follow up.")
    chosen = tone or drafts.TONES[drafts.stage(ctx, invoice) or min(drafts.TONES)]
    text = drafts.follow_up(ctx, invoice, chosen)
    ctx.say(_NEVER_SENT.format(kind=f"{chosen} follow-up"))
    ctx.say(text)
    ctx.show(invoice.ref)
    this = Call("invoice.follow_up", {"which": str(invoice.ref)})
    tones = list(drafts.TONES.values())
    for label, place in (("Gentler", tones.index(chosen) - 1), ("Firmer", tones.index(chosen) + 1)):
        if 0 <= place < len(tones):
            ctx.offer(*ctx.reply.choices, Choice(label, this.having(tone=tones[place])))
    return Draft(text)


@operation("invoice.not_yet", intent="")
def not_yet(ctx: Context, which: str = "") -> Standing:
    """An invoice is still unpaid, so offer a follow-up."""
    invoice = ledger.one(ctx, ledger.meant(ctx, which), Call("invoice.not_yet"))
    ctx.say(f"{ledger.line(ctx, invoice)}.")
    ctx.show(invoice.ref)
    this = {"which": str(invoice.ref)}
    if ledger.state_of(invoice) == "unpaid":
        yes = Choice("Yes, draft it", Call("invoice.follow_up", this), affirms=True)
        ctx.offer(yes, Choice("No"), prompt="Shall I draft a follow-up for you to send?")
    elif ledger.state_of(invoice) == "paid":
        yes = Choice("Yes, mark it unpaid", Call("invoice.unpaid", this), affirms=True)
        ctx.offer(yes, Choice("No"), prompt="Shall I take its last payment off?")
    return Standing.of(ctx, invoice)


@operation("invoice.chased", intent="")
def chased(ctx: Context) -> Draft:
    """They have sent the follow-up. The invoice's own dates stay as they are."""
    ctx.say("That's the awkward part done. Tell me when it's paid.")
    return Draft("")


@operation("client.hello")
def hello(ctx: Context, client: str = "") -> Draft:
    """Draft a check-in with a client. Nothing is sent."""
    whom = roster.known(ctx, client)
    ctx.say(_NEVER_SENT.format(kind="check-in"))
    ctx.say(text := drafts.hello(whom))
    ctx.show(whom.ref)
    return Draft(text)


def _by_currency(sums: list[Money]) -> dict[str, str]:
    return {total.currency: total.figure for total in totals(sums)}
