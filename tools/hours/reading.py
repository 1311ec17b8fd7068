"""Slot types and readers for talk about hours, and for switching between clients."""

import re

from tools.breadcrumbs import trail
from tools.calls import Call, Choice
from tools.clients import days, roster
from tools.clients.reading import MAX_CHARS
from tools.context import Context
from tools.focus import periods
from tools.focus.reading import piece_of_work
from tools.hours import request, tracking
from tools.hours.operations.entries import in_view
from tools.slots import Heard, reader, slot_type
from tools.tasks.kinds import OTHER, kind_of
from tools.words import words


@slot_type
def hours_told(ctx: Context, text: str) -> float:
    told = request.parse(ctx, text)
    return 0.0 if told is None else 1.0 if told.is_known else 0.8


@slot_type
def hours_for_a_client(ctx: Context, text: str) -> float:
    told = request.parse(ctx, text)
    return float(told is not None and told.is_known)


@reader
def as_told(ctx: Context, heard: Heard) -> list[Call]:
    told = request.parse(ctx, heard.call.args["told"])
    assert told is not None
    # In "3h on Acme and 2h on Globex yesterday", one day is told for both.
    later = request.parse(ctx, re.sub(r"^.*\band ", "", heard.after))
    earlier = [each.result["day"] for each in ctx.receipts if each.op == "hours.add"]
    when = told.when or (earlier[-1] if earlier else later.when if later else "")
    args = {"client": told.client, "length": told.length, "when": when, "note": told.note}
    return [Call("hours.add", args)]


@reader
def for_a_spreadsheet(ctx: Context, heard: Heard) -> list[Call]:
    ctx.footnote("For a spreadsheet, run “pattern hours --csv > hours.csv” in a terminal.")
    return [heard.call]


@slot_type
def time_worked(_ctx: Context, text: str) -> float:
    """A length with its unit, or two clock times."""
    return float(len(text) <= MAX_CHARS and request.split_at_length(text)[1] == text.strip() != "")


@slot_type
def count_of_hours(ctx: Context, text: str) -> float:
    """A length that leaves its unit to be understood. "Make it 45" is no count of hours."""
    is_small = re.fullmatch(r"(?:1?\d(?:[.,]\d+)?|[a-z]+)(?: and a (?:half|quarter))?", text)
    return time_worked(ctx, f"{text} hours") if is_small and not time_worked(ctx, text) else 0.0


@reader
def in_hours(_ctx: Context, heard: Heard) -> list[Call]:
    return [heard.call.having(length=f"{heard.call.args['length']} hours")]


@slot_type
def past_days(ctx: Context, text: str) -> float:
    return float(len(text) <= MAX_CHARS and days.span(text, ctx.frame) is not None)


@slot_type
def hours_just_added(ctx: Context, text: str) -> float:
    return float(not text and ctx.floor.fresh("hours", ctx.now) is not None)


@slot_type
def hours_in_view(ctx: Context, text: str) -> float:
    return float(not text and in_view(ctx) is not None)


@slot_type
def has_clients(ctx: Context, text: str) -> float:
    return float(not text and bool(roster.everyone(ctx)))


@slot_type
def client_work(ctx: Context, text: str) -> float:
    """Any piece of work that has a client's name in it. A plainer reading is preferred."""
    is_theirs = len(text) <= MAX_CHARS and roster.account_in(ctx, text)
    return 0.8 * bool(is_theirs and piece_of_work(ctx, text))


@slot_type
def everyday_job(ctx: Context, text: str) -> float:
    """ "Laundry" is something to switch to, and is nobody's name."""
    is_a_job = len(words(text)) <= roster.MAX_NEW_NAME_WORDS and kind_of(text) != OTHER
    return 0.76 * bool(is_a_job and piece_of_work(ctx, text))


@slot_type
def unheard_name(ctx: Context, text: str) -> float:
    """It sounds like a client's name, and is nothing that Pattern knows."""
    is_new = roster.sounds_like_a_name(text) and not roster.account_in(ctx, text)
    return 0.8 * bool(is_new and piece_of_work(ctx, text) and not trail.is_known(ctx, text))


@reader
def where_they_left_the_client(ctx: Context, heard: Heard) -> list[Call]:
    """A client's name alone goes back to whatever they last did for them."""
    account = roster.account_named(ctx, heard.call.args["what"])
    assert account is not None
    account.client.ended = False
    name = f"{account.client.name} {account.project_name}".strip()
    if period := tracking.latest_period(ctx, account):
        work = trail.still_open(ctx, periods.work_of(period))
        is_over = period.task_id and not work.task_id
        whose = roster.account_in(ctx, work.title)
        if not is_over and whose and whose.client is account.client:
            name = f"task:{work.task_id}" if work.task_id else work.title
    if tracking.is_paperwork(trail.named(ctx, name).title):
        # The name alone would be taken for the task "invoice Acme".
        name = f"{account.client.name} work"
    return [heard.call.having(what=name)]


@reader
def perhaps_a_client(ctx: Context, heard: Heard) -> list[Call]:
    """The focus starts either way, and becomes theirs whenever they become a client."""
    name = roster.as_a_name(heard.call.args["what"])
    ctx.offer(Choice(f"{name} is a client: bill this time", Call("client.add", {"name": name})))
    return [heard.call]
