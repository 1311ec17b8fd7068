"""Slot types and readers for talk about invoices and payments."""

import re
from contextlib import suppress
from dataclasses import replace

from tools.caching import cached
from tools.calls import Call, Choice
from tools.clients import amounts, days, roster
from tools.clients.reading import client_name, likely_client
from tools.context import Context
from tools.hours import record, tracking
from tools.invoices import details, ledger
from tools.invoices.details import Details
from tools.invoices.tables import Invoice
from tools.operation import Refusal
from tools.slots import Heard, reader, slot_type
from tools.tasks.lists import LIST
from tools.words import words

_A_PAYMENT = re.compile(r"\b(?:paid|payment)\b", re.IGNORECASE)
_IN_PART = frozenset(["part", "partial", "deposit"])
_FROM = re.compile(r"\b(?:from|by|for|on)\b", re.IGNORECASE)


_told = cached(details.parse)


def _whom(ctx: Context, told: Details) -> float:
    return likely_client(ctx, told.name) if told.name else 0.0


def _unsent(ctx: Context, told: Details) -> list[Invoice]:
    """The invoices made here that these words may be about."""
    with suppress(Refusal):
        rivals = ledger.meant(ctx, _which(told))
        total = rivals and told.amount and amounts.read(ctx, told.amount, rivals[0].currency)
        return [
            each
            for each in rivals
            if (not total or total == each.money)
            and (ledger.state_of(each) == "unsent" or (told.number and each.is_open))
        ]
    return []


def _which(told: Details) -> str:
    return f"{told.name} invoice {told.number}".strip() if told.number else told.name


@slot_type
def invoice_told(ctx: Context, text: str) -> float:
    """What follows "sent". Only the word "invoice" shows that it is one."""
    told = _told(ctx, text) if "inv" in text.lower() else None
    if told is None or not told.says_invoice or re.search(r"\b(?:reminder|follow|chaser)", text):
        return 0.0
    if told.amount or _unsent(ctx, told):
        return float(not told.name or client_name(ctx, told.name))
    # "Sent the invoice to Acme" may only tick off the task.
    return (
        0.0
        if LIST.match(ctx, f"send {text}").sure
        else _whom(ctx, told) or float(bool(told.number))
    )


@slot_type
def invoice_heading(ctx: Context, text: str) -> float:
    """A message with no verb before it: "invoice 42 to Acme, £1,200"."""
    told = _told(ctx, f"invoice {text}")
    is_news = told and (told.amount or "sent" in words(text)) and not _A_PAYMENT.search(text)
    return invoice_told(ctx, f"invoice {text}") if is_news and not fixed_price(ctx, text) else 0.0


@slot_type
def fixed_price(ctx: Context, text: str) -> float:
    """What follows the order "invoice": whom, and how much. Nothing says that it has gone."""
    told = _told(ctx, text)
    is_an_order = not re.match(r"\W*(?:\d|to\b|for\b)|.*\b(?:sent|paid|inv)", text, re.IGNORECASE)
    if told is None or not amounts.whole(told.amount) or told.when or told.number:
        return 0.0
    return is_an_order * _whom(ctx, told)


@reader
def at_a_fixed_price(ctx: Context, heard: Heard) -> list[Call]:
    told = details.parse(ctx, heard.call.args["told"])
    assert told is not None
    args = {"client": told.name, "amount": told.amount, "due": told.due, "what": told.what}
    return [Call("invoice.fixed", args)]


@slot_type
def billing(ctx: Context, text: str) -> float:
    """What follows "invoiced" or "billed": whom, and most likely how much."""
    told = _told(ctx, text)
    if told is None or not told.name or re.match(r"(?:for|by|me|twice)\b", text, re.IGNORECASE):
        return 0.0
    if told.amount:
        return client_name(ctx, told.name)
    return 0.0 if LIST.match(ctx, f"invoice {text}").sure else _whom(ctx, told)


@slot_type
def debt(ctx: Context, text: str) -> float:
    """What follows "owes me": an amount, and not "three favours"."""
    told = _told(ctx, text)
    is_a_sum = told and amounts.whole(told.amount)
    return float(bool(told and is_a_sum and (not told.name or f"for {told.name}" in _bare(text))))


def _bare(text: str) -> str:
    return re.sub(r"\bfor (?:the|a|an|my|their|that|last) ", "for ", text, flags=re.IGNORECASE)


@reader
def as_an_invoice(ctx: Context, heard: Heard) -> list[Call]:
    args = heard.call.args
    text = f"invoice {args['heading']}" if "heading" in args else args["told"]
    told = details.parse(ctx, f"{args['client']}, {text}" if "client" in args else text)
    if told is None:
        raise Refusal("I couldn't follow that invoice, so it isn't recorded.")
    if _unsent(ctx, told) and (told.says_invoice or "client" not in args):
        return [Call("invoice.sent", {"which": _which(told), "when": told.when})]
    match = LIST.match(ctx, f"invoice {told.name}")
    if told.name and told.amount and match.sure and len(match.things) == 1:
        done = Call("task.done", {"which": str(match.things[0].ref)})
        ctx.offer(Choice("Tick off the task", done))
    given = {"client": told.name, "amount": told.amount, "number": told.number, "due": told.due}
    return [Call("invoice.add", given | {"sent": told.when, "what": told.what})]


@slot_type
def invoice_named(ctx: Context, text: str) -> float:
    """ "Invoice 42", "the Acme invoice" or "the invoice"."""
    told = _told(ctx, text) if "inv" in text.lower() or "#" in text else None
    if told is None or told.what or told.amount or told.when:
        return 0.0
    if told.name:
        return _whom(ctx, told)
    return float(bool(told.number or ledger.invoices(ctx, only_open=True) or ledger.in_view(ctx)))


@slot_type
def invoice_or_client(ctx: Context, text: str) -> float:
    """As `invoice_named`, or a client with an invoice, or "it" when one is on the screen."""
    if words(text) in ([], ["it"], ["that"], ["them"], ["they"], ["this"], ["that", "one"]):
        return float(bool(ledger.in_view(ctx)))
    client = roster.named(ctx, text)
    has_one = client and ledger.invoices(ctx, client, only_open=False)
    return float(bool(has_one)) or invoice_named(ctx, text)


@slot_type
def payer(ctx: Context, text: str) -> float:
    return invoice_or_client(ctx, text) or (bool(text) and likely_client(ctx, text))


@slot_type
def payment_terms(ctx: Context, text: str) -> float:
    """What may follow "Acme paid": "the invoice", "£500 yesterday", but not "for dinner"."""
    told = _told(ctx, text)
    if told is None:
        return 0.0
    return 0.8 * bool(ledger.about(ctx, told.name)) if told.name else 1.0


@slot_type
def payment_told(ctx: Context, text: str) -> float:
    """What follows "got": "the 800 from Northwind", "paid by Acme"."""
    is_likely = _FROM.search(text) or _A_PAYMENT.search(text)
    told = _told(ctx, text) if is_likely else None
    # "Got an invoice from the plumber" is one to pay.
    if told is None or not (_A_PAYMENT.search(text) or (told.amount and "from" in words(text))):
        return 0.0
    if told.says_invoice and not _A_PAYMENT.search(text) and not told.number:
        return 0.0
    return _whom(ctx, told) or float(bool(told.number or ledger.about(ctx, told.name)))


@reader
def as_a_payment(ctx: Context, heard: Heard) -> list[Call]:
    args = heard.call.args
    terms = details.parse(ctx, args.get("told", "")) or Details()
    whose = args.get("which", "").rstrip(" $£€¥₹")
    whose = roster.without_possessive(whose)
    if terms.number:
        client = roster.named(ctx, whose or terms.name)
        whose = f"{client.name if client else ''} invoice {terms.number}".strip()
    elif "which" not in args:
        whose = terms.name
    said = set(words(args.get("told", "")))
    amount = terms.amount or "all" * bool(said & {"everything", "both", "invoices"})
    in_part = bool(said & _IN_PART)
    call = {"which": whose, "amount": amount, "when": terms.when, "in_part": in_part}
    return [Call("invoice.paid", call)]


@slot_type
def client_to_bill(ctx: Context, text: str) -> float:
    """With nothing to bill, "invoice Acme" is more likely a to-do."""
    client = roster.named(ctx, text)
    return float(bool(client and (record.unbilled(ctx, client) or tracking.uncounted(ctx, client))))


@slot_type
def due_words(ctx: Context, text: str) -> float:
    return float(
        len(words(text)) <= days.MAX_WORDS and bool(details.due_day(ctx, text, ctx.frame.today))
    )


@slot_type
def unsent_in_view(ctx: Context, text: str) -> float:
    shown = [] if text else ledger.in_view(ctx)
    return float(len(shown) == 1 and ledger.state_of(shown[0]) == "unsent")


@slot_type
def just_invoiced(ctx: Context, text: str) -> float:
    is_last = not {"invoice.add", "invoice.fixed"}.isdisjoint(ctx.floor.last_ops)
    return float(not text and is_last and ctx.floor.fresh("invoice", ctx.now) is not None)


@slot_type
def just_paid(ctx: Context, text: str) -> float:
    is_last = not {"invoice.paid", "invoice.amend_payment"}.isdisjoint(ctx.floor.last_ops)
    return float(not text and is_last and ctx.floor.fresh("invoice", ctx.now) is not None)


@slot_type
def invoice_asked(ctx: Context, text: str) -> float:
    """The question of whether one is paid is the last thing that was said."""
    is_asked = not text and ctx.floor.unprompted
    return float(is_asked and [ledger.state_of(each) for each in ledger.in_view(ctx)] == ["unpaid"])


@slot_type
def follow_up_drafted(ctx: Context, text: str) -> float:
    return float(not text and "invoice.follow_up" in ctx.floor.last_ops)


def _loosely(ctx: Context, text: str, name: str) -> Details:
    """The figures in loose words. Whom they are about is the classifier's to say."""
    rest = text.replace(name, ",", 1) if name else text
    return details.parse(ctx, rest) or Details()


@reader
def invoice_told_loosely(ctx: Context, heard: Heard) -> list[Call]:
    told = _loosely(ctx, heard.whole, name := heard.call.args.get("client", ""))
    if _unsent(ctx, named := replace(told, name=name)):
        return [Call("invoice.sent", {"which": _which(named), "when": told.when})]
    return [heard.call.having(amount=told.amount, number=told.number, due=told.due, sent=told.when)]


@reader
def payment_told_loosely(ctx: Context, heard: Heard) -> list[Call]:
    which = heard.call.args.get("which", "")
    told = _loosely(ctx, heard.whole, which)
    in_part = not _IN_PART.isdisjoint(words(heard.whole))
    which = re.sub(r"['’]s$", "", which)
    return [heard.call.having(which=which, amount=told.amount, when=told.when, in_part=in_part)]
