"""Slot types for talk about notes, and what to make of a message that matched no phrase."""

import re

from memory.archive.store import NOTE, Filter
from memory.messages import MESSAGE
from tools import when
from tools.builtin import history, notes, statements, values
from tools.builtin.answering import answer, is_by_chance, is_statement
from tools.builtin.finding import SHORTLIST, find
from tools.builtin.owners import FIRST_PERSON
from tools.builtin.query import WORD_LISTS, read_query, tells_a_time, words_in
from tools.builtin.statements import DETAIL
from tools.calls import Call
from tools.context import Context
from tools.refs import NAMED
from tools.slots import Heard, Unmatched, aside, fallback, open_slot_type, reader, slot_type
from tools.words import EMPTY_WORDS, gist, is_past_tense, words

_AMENDS = re.compile(
    r"\W*(?:actually|no|wait|sorry|oops|correction|(?:that['’]?s )?wrong)\b", re.IGNORECASE
)
_IT_IS = re.compile(
    r"(?:.{0,12}(?:wrong|correction)\W+)?(?:it['’]?s|it is|they['’]?re|they are|i meant?) (.+)",
    re.IGNORECASE | re.S,
)
# "No sorry, 4417". One or two digits would more likely pick from a list.
_BARE_FIGURE = re.compile(r"(?=\S*\d)([\w-]{3,})(?:,? not \S+)?")
# Nothing but the archive could answer these, so it says so when it can't.
_ONLY_A_MEMORY = re.compile(
    r"(?:what|when|who)(?:['’]?s| is| are| was| were) (?:my|our) "
    r"|what did (?:\S+ ){1,3}(?:say|tell me|recommend|suggest)\b"
    r"|what(?:['’]?s| is| was) the (?:\S+ ){0,3}(?:password|passcode|pin|combination)\b"
    # "When is Dad's birthday", "where are the birth certs".
    r"|(?:what|when|where)(?:['’]?s| is| are| r| was) (?:\w+['’]s|(?!this)\w{2,}[^\Wsu]s) \w"
    rf"|(?:what|when)(?:['’]?s| is| was) (?:\S+ ){{1,3}}{DETAIL}\W*$"
    r"|where(?:['’]?s| is| are| r) the (?!nearest|closest|best)\S+(?: \S+){0,2}$",
    re.IGNORECASE,
)
_HAS_LOST = re.compile(r"(?:i(?:['’]?ve)? )?(?:can['’]?t find|lost) (my .+)", re.IGNORECASE)
_DISPUTES = re.compile(
    r"(?:(?:that|this|it)(?:['’]?s| is) )?(?:wrong|incorrect|not (?:right|true|correct)"
    r"|out of date|outdated)(?: now| any ?more)?",
    re.IGNORECASE,
)
_PART_OF_A_NOTE = re.compile(
    r"\S (?:from|out of|(?:to|with|for) .+ (?:in|on)) (?:the|my|that|this|note)\b", re.IGNORECASE
)
_WANTS_A_FACT = re.compile(r"(?:what|how|when|where|which|who)\b", re.IGNORECASE)
# Whether a thing was done is for the record of it to say, not for a remark that mentions it.
_ASKS_IF_DONE = re.compile(r"(?:did|have|had|am|do) (?:i|we)\b", re.IGNORECASE)
# "The capital of Peru" is about the world, however like "a trip to Peru" it sounds.
_OF_THE_WORLD = re.compile(r"\bthe (?:\w+ ){1,2}(?:of|in) (?!my|our)", re.IGNORECASE)


@slot_type
def anything(_ctx: Context, _text: str) -> float:
    """As an untyped slot, but its phrase isn't outranked by one that finds a task in the words."""
    return 1.0


@slot_type
def a_note(_ctx: Context, text: str) -> float:
    """Words that say they mean a note: "that note", "the passport note", "note 2"."""
    said = words(text)
    if said[:1] in (["note"], ["notes"]):
        return 1.0
    # "2210 from the door note" is not the whole of that note.
    return float(said[-1:] in (["note"], ["notes"]) and not _PART_OF_A_NOTE.search(text))


@slot_type
def one_note(ctx: Context, text: str) -> float:
    """As `a_note`, but not "my notes"."""
    return a_note(ctx, text) if "note" in words(text) else 0.0


@slot_type
def named_note(ctx: Context, text: str) -> float:
    """Words that are all in a note, and don't say "note": "the stamps one"."""
    is_a_name = gist(text) and len(words(text)) <= 6 and not _PART_OF_A_NOTE.search(text)
    return 0.76 if is_a_name and notes.match(ctx, text).score >= NAMED else 0.0


@slot_type
def in_shown_note(ctx: Context, text: str) -> float:
    """A value that the note on the screen holds."""
    ref = ctx.floor.fresh("note", ctx.now)
    note = notes.get(ctx, ref.id) if ref and values.kind_of(text) else None
    return 0.76 if note and values.occurrences(note.text, text) else 0.0


@open_slot_type
def plain_fact(_ctx: Context, text: str) -> float:
    return float(statements.is_fact(text))


@slot_type
def timeless_fact(ctx: Context, text: str) -> float:
    """Something to know, with no time at which to be reminded of it."""
    if words(text)[:1] == ["that"] or not statements.is_lasting(text):
        return 0.0
    try:
        return float(when.find(text, ctx.frame) is None)
    except when.ImpossibleTime:
        return 0.0


@open_slot_type
def bygone(_ctx: Context, text: str) -> float:
    """ "Went to Rome", where "get home, feed the cat" would be something to keep."""
    return float(any(is_past_tense(w) or w in ("was", "were", "had") for w in words(text)[:1]))


@slot_type
def shown_note(ctx: Context, text: str) -> float:
    """Words that only point, such as "that" or "the second one", at a note on the screen."""
    if not any(ref.kind == "note" for ref in ctx.floor.focus) or len(words(text)) > 4:
        return 0.0
    match = notes.match(ctx, text)
    names_it = any(gist(text) & gist(thing.label) for thing in match.things)
    return match.score if match.sure and not (names_it and not text.isdigit()) else 0.0


@slot_type
def past_period(ctx: Context, text: str) -> float:
    query = read_query(text, ctx.frame)
    return float(query.period is not None and query.is_vague)


@slot_type
def noted_time(ctx: Context, text: str) -> float:
    """A note says when this is, so "remind me when Sam lands" asks, and sets nothing."""
    query = read_query(text, ctx.frame)
    if query.is_vague or query.period or {"i", "im", "it", "its", "to"} & set(words(text)):
        return 0.0
    likely = ctx.archive.with_words(query.spellings, Filter(), notes.LIKELY)
    timed = (words_in(note.text) for note in likely if tells_a_time(note.text))
    return float(any(len(query.held_by(said)) == len(query.terms) for said in timed))


@reader
def last_message(ctx: Context, heard: Heard) -> list[Call]:
    """ "…, save that" keeps the words before it; alone, it keeps the message before."""
    told = history.previous(ctx)
    text = heard.before or (told.text if told and not told.about else "")
    return [] if not text and ctx.reply.lines else [heard.call.having(text=text)]


@aside
@fallback
def as_a_correction(ctx: Context, said: Unmatched) -> Call | None:
    """ "Actually it's in the safe", straight after a note, replaces that part of it."""
    ref = ctx.floor.fresh("note", ctx.now)
    is_invited = any(each.call and each.call.op == "recall.amend" for each in ctx.floor.choices)
    new = _IT_IS.fullmatch(said.core) if is_invited or _AMENDS.match(said.text) else None
    if not new and _AMENDS.match(said.text):
        new = _BARE_FIGURE.fullmatch(said.core)
    if said.is_question or not new or not ref or not (note := notes.get(ctx, ref.id)):
        return None
    # Only a value replaces a value: "actually it's fine" corrects nothing.
    has_figure = any(map(str.isdigit, new[1])) and values.is_bare(new[1], note.text)
    if not (values.kind_of(new[1]) or has_figure):
        return None
    return Call("recall.amend", {"id": note.id, "text": new[1], "said": "in passing"})


@fallback
def as_a_dispute(ctx: Context, said: Unmatched) -> Call | None:
    """ "That's wrong", after an answer. What was only a message is put right by a note."""
    if said.is_question or not _DISPUTES.fullmatch(said.core):
        return None
    if (ref := ctx.floor.fresh("note", ctx.now)) and notes.get(ctx, ref.id):
        return Call("recall.dispute", {"id": ref.id})
    return Call("recall.insert") if ctx.floor.fresh(MESSAGE, ctx.now) else None


@fallback
def as_a_fact(_ctx: Context, said: Unmatched) -> Call | None:
    """Where a thing is, or a code, is worth a note though nobody asked for one."""
    is_fact = not (said.is_question or said.seems_otherwise) and statements.is_fact(said.core)
    return Call("recall.insert", {"text": said.core}) if is_fact else None


@aside
def as_a_fact_in_passing(ctx: Context, said: Unmatched) -> Call | None:
    """In "the kids are in the bath, set a timer", the fact is only the reason for the request."""
    is_the_reason = {"timer", "it", "them", "minutes", "mins"}.intersection(words(said.text))
    return None if is_the_reason or not statements.is_lasting(said.core) else as_a_fact(ctx, said)


@fallback
def as_a_loss(ctx: Context, said: Unmatched) -> Call | None:
    """ "I've lost my keys" asks where they are, if a note says. "I lost my job" never does."""
    if not (lost := _HAS_LOST.fullmatch(said.core)):
        return None
    found = answer(find(ctx, f"where {lost[1]}", Filter(), SHORTLIST))
    is_placed = found and found.is_exact and statements.is_fact(found.candidates[0].entry.text)
    return Call("search", {"query": lost[1], "asks": "where"}) if is_placed else None


@fallback
def as_a_question(ctx: Context, said: Unmatched) -> Call | None:
    """Any question may be about something kept, but it counts as one only if that is found."""
    spoken = set(words(said.core))
    if not said.is_question or spoken & WORD_LISTS["not_recall"] or _ASKS_IF_DONE.match(said.core):
        return None
    # "Should I take another?" wants a yes or a no, and a quoted note would pass for one.
    may_want_advice = bool(spoken & WORD_LISTS["advice"])
    if may_want_advice and not _WANTS_A_FACT.match(said.core):
        return None
    if read_query(said.core, ctx.frame).is_vague:
        return None
    call = Call("search", {"query": said.core, "asks": "what"})
    if _ONLY_A_MEMORY.match(said.core) and not (may_want_advice or said.seems_otherwise):
        return call
    findings = find(ctx, said.core, Filter(), SHORTLIST)
    found = answer(findings)
    if found is None:
        return None
    best = found.candidates[0]
    # "How heavy is Biscuit" may be answered by a note that opens with Biscuit.
    opening = [word for word in words(best.entry.text) if word not in EMPTY_WORDS][:1]
    is_its_subject = best.entry.kind == NOTE and bool(findings.query.held_by(opening))
    if may_want_advice:
        is_own_note = best.entry.kind == NOTE and not is_by_chance(best, findings)
        return call if is_own_note and (found.is_exact or is_its_subject) else None
    if spoken & FIRST_PERSON:
        return call if found.is_exact or best.entry.kind != MESSAGE else None
    if not is_statement(best) or is_by_chance(best, findings):
        return None
    is_close = (len(best.held) > 1 or is_its_subject) and not _OF_THE_WORLD.search(said.core)
    return call if found.is_exact or is_close else None
