"""Slot types for talk about notes, and what to make of a message that matched no phrase."""

import re

from memory.archive.store import Filter
from memory.messages import MESSAGE, History
from tools.builtin import notes
from tools.builtin.answering import answer, is_by_chance, is_statement
from tools.builtin.finding import SHORTLIST, find
from tools.builtin.query import WORD_LISTS, read_query, tells_a_time, words_in
from tools.calls import Call
from tools.context import Context
from tools.floor import FRESH_FOR
from tools.slots import Heard, Unmatched, fallback, reader, slot_type
from tools.words import gist, words

# Longer than this, a message is a story in which something happens to be put somewhere.
MAX_FACT_WORDS = 30

_PLACE = (
    r"(?:in|on|at|under|underneath|behind|inside|into|by|beside|near|next to|on top of|outside)"
)
_THING = r"(?:(?!not\b|never\b)[\w'’-]+ ){1,5}?"
_WE = r"(?:(?:i|we)(?:['’]?ve| have|['’]?m| am)? )?(?:just |now |also )?"
_DETAIL = (
    r"(?:password|passcode|code|pin|number|combination|combo|address|size|birthday|locker|login)"
)
_FACT = re.compile(
    rf"{_WE}(?:put|left|hid|hidden|stashed|stored|moved|keep|kept|keeping|putting|leaving|tucked)"
    rf" (?:the|my|our|\w+['’]s) {_THING}(?:{_PLACE}|to|with) \w"
    rf"|(?:i|we) (?:put|left|hid|stashed|moved) (?!it\b|off\b){_THING}(?:{_PLACE}|to) (?:the|my) \w"
    rf"|(?:{_WE}|(?:the |my )?(?:car|bike|van)(?: is|['’]?s)? )parked (?:\w+ ){{0,2}}?"
    rf"(?:{_PLACE}|level|row|floor|bay|opposite|round|around) \w"
    rf"|{_WE}(?:lent|loaned) \w+ \w"
    rf"|(?:[\w'’-]+ ){{0,4}}{_DETAIL}(?: (?:for|to|at) {_THING}| )(?:is|are) "
    r"(?!(?:now )?(?:not|so|too|wrong|broken|a |an |really|coming|soon|ruin))\S"
    rf"|(?!(?:it|this|that|he|she|they|there|you|who|what|nothing|everything)\b){_THING}"
    rf"(?:is|are|lives?) (?:now |back )?{_PLACE} (?:the|my|our|\w+['’]s) \w",
    re.IGNORECASE,
)
_AMENDS = re.compile(
    r"\W*(?:actually|no|wait|sorry|oops|correction|(?:that['’]?s )?wrong)\b", re.IGNORECASE
)
_IT_IS = re.compile(
    r"(?:.{0,12}(?:wrong|correction)\W+)?(?:it['’]?s|it is|they['’]?re|they are|i meant?) (.+)",
    re.IGNORECASE | re.S,
)
# Nothing but the archive could answer these, so it says so when it can't.
_ONLY_A_MEMORY = re.compile(
    r"(?:what|when|who)(?:['’]?s| is| are| was| were) (?:my|our) "
    r"|what did (?:\S+ ){1,3}(?:say|tell me|recommend|suggest)\b"
    r"|what(?:['’]?s| is| was) the (?:\S+ ){0,3}(?:password|passcode|pin|combination)\b",
    re.IGNORECASE,
)
_HAS_LOST = re.compile(r"(?:i(?:['’]?ve)? )?(?:can['’]?t find|lost) (my .+)", re.IGNORECASE)
_PERSONAL = frozenset({"i", "my", "me", "we", "our", "ive", "im", "mine"})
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
    return float(bool({"note", "notes"}.intersection(said[-1:] + said[:1])))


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
    told = History(ctx.session).listed(Filter(since=ctx.now - FRESH_FOR), 1)
    is_previous = told and ctx.turn and told[0].turn_id == ctx.turn.id - 1 and not told[0].about
    text = heard.before or (told[0].text if is_previous else "")
    return [] if not text and ctx.reply.lines else [heard.call.having(text=text)]


@fallback
def as_a_correction(ctx: Context, said: Unmatched) -> Call | None:
    """ "Actually it's in the safe", straight after a note, replaces that part of it."""
    ref = ctx.floor.fresh("note", ctx.now)
    new = _IT_IS.fullmatch(said.core) if _AMENDS.match(said.text) else None
    if said.is_question or not new or not ref or not (note := notes.get(ctx, ref.id)):
        return None
    if re.match(rf"{_PLACE}\b", new[1], re.IGNORECASE):
        kept = re.match(rf"(.+? ){_PLACE} ", note.text, re.IGNORECASE)
    else:
        # Only a value replaces a value: "actually it's fine" corrects nothing.
        has_value = any(map(str.isdigit, new[1]))
        kept = re.match(r"(.+ (?:is|are|on) )", note.text, re.IGNORECASE) if has_value else None
    return Call("recall.correct", {"id": note.id, "text": kept[1] + new[1]}) if kept else None


@fallback
def as_a_fact(_ctx: Context, said: Unmatched) -> Call | None:
    """Where a thing is, or a code, is worth a note though nobody asked for one."""
    spoken = words(said.core)
    if said.is_question or len(spoken) > MAX_FACT_WORDS or WORD_LISTS["figurative"] & set(spoken):
        return None
    return Call("recall.insert", {"text": said.core}) if _FACT.match(said.core) else None


@fallback
def as_a_loss(ctx: Context, said: Unmatched) -> Call | None:
    """ "I've lost my keys" asks where they are, if a note says. "I lost my job" never does."""
    if not (lost := _HAS_LOST.fullmatch(said.core)):
        return None
    found = answer(find(ctx, f"where {lost[1]}", Filter(), SHORTLIST))
    is_placed = found and found.is_exact and _FACT.match(found.candidates[0].entry.text)
    return Call("search", {"query": lost[1], "asks": "where"}) if is_placed else None


@fallback
def as_a_question(ctx: Context, said: Unmatched) -> Call | None:
    """Any question may be about something kept, but it counts as one only if that is found."""
    spoken = set(words(said.core))
    if not said.is_question or spoken & WORD_LISTS["not_recall"] or _ASKS_IF_DONE.match(said.core):
        return None
    if read_query(said.core, ctx.frame).is_vague:
        return None
    call = Call("search", {"query": said.core, "asks": "what"})
    if _ONLY_A_MEMORY.match(said.core):
        return call
    findings = find(ctx, said.core, Filter(), SHORTLIST)
    found = answer(findings)
    if found is None:
        return None
    best = found.candidates[0]
    if spoken & _PERSONAL:
        return call if found.is_exact or best.entry.kind != MESSAGE else None
    if not is_statement(best) or is_by_chance(best, findings):
        return None
    is_close = len(best.held) > 1 and not _OF_THE_WORLD.search(said.core)
    return call if found.is_exact or is_close else None
