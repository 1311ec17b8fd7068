"""Slot types and readers for talk about tasks."""

import re
from datetime import timedelta

from sqlalchemy import select

from tools.calls import Call, Choice
from tools.context import Context
from tools.floor import FRESH_FOR
from tools.operation import Refusal
from tools.refs import Candidate
from tools.reminders.schedule import REMINDERS
from tools.reply import quote
from tools.slots import (
    Heard,
    in_the_active,
    open_slot_type,
    reader,
    reports_finishing,
    slot_type,
    suggester,
)
from tools.tasks.deadlines import day_of
from tools.tasks.dump import MAX_ITEMS, items, names_a_chore, starts_with_verb
from tools.tasks.lists import LIST, SHELF
from tools.tasks.tables import Task
from tools.words import FINISHING_VERBS, gainsays, gist, is_past_tense, stem, words

LATELY = timedelta(days=7)
_REMARKS = frozenset("yet again now today tonight tomorrow why hope maybe".split())

# Longer than this, a line is prose.
MAX_ITEM_WORDS = 15

# A thing that shares less of a report's words than this is not worth asking about.
_RELATED = 0.4
_OVER = frozenset("done finished complete completed sorted tick ticked ✅ ✔ ☑".split())
_ONE_REQUEST = re.compile(
    r"\b(?:go ahead and|and (?:tell|show) me)\b|\b(?:off|from) my (?:[\w-]+ ){0,2}list\W*$", re.I
)
_OWNING = re.compile(r"['’]?s$", re.IGNORECASE)
_MUSING = frozenset(["know", "be", "say", "admit", "understand", "hear", "have", "vent", "not"])


@slot_type
def task(ctx: Context, text: str) -> float:
    return LIST.match(ctx, text).score


@slot_type
def shelved(ctx: Context, text: str) -> float:
    return SHELF.match(ctx, text).score


@slot_type
def finished_task(ctx: Context, text: str) -> float:
    return reports_finishing(ctx, LIST, text)


@slot_type
def finished_in_the_passive(ctx: Context, text: str) -> float:
    return reports_finishing(ctx, LIST, in_the_active(text))


@open_slot_type
def chore(_ctx: Context, text: str) -> float:
    """What follows "I need to" is a job, and not "know", "say" or "be honest"."""
    first = next(iter(words(text)), "")
    return float(bool(gist(text)) and first not in _MUSING)


@open_slot_type
def purchase(_ctx: Context, text: str) -> float:
    """ "Milk" or "bin bags": a few words, none of them small."""
    return float(0 < len(words(text)) == len(gist(text)) <= 3)


@open_slot_type
def for_the_list(_ctx: Context, text: str) -> float:
    """What follows a bare "add", unless it is for somewhere else: "add Mary to my phone plan"."""
    return float(starts_with_verb(text) or "to" not in words(text))


@slot_type
def dump(_ctx: Context, text: str) -> float:
    """Several things to do, with nothing to announce them."""
    found = [] if _ONE_REQUEST.search(text) else items(text)
    if len(found) < 2 or any(len(words(item)) > MAX_ITEM_WORDS for item in found):
        return 0.0
    bulleted = sum(line.lstrip().startswith(("-", "*", "•")) for line in text.splitlines()) > 1
    verbs = sum(map(starts_with_verb, found))
    return 0.9 * (
        bulleted
        or (
            (starts_with_verb(found[0]) or names_a_chore(found[0]))
            and verbs >= max(2, len(found) / 2)
        )
    )


@reader
def separate_items(ctx: Context, heard: Heard) -> list[Call]:
    text = heard.call.args.get("title", "")
    if not gist(text) and heard.before:
        # "I haven't done the insurance, put it on the list."
        text = heard.before
    found = items(text)
    if len(found) > MAX_ITEMS:
        raise Refusal(
            f"That's {len(found)} items and I can take {MAX_ITEMS} at a time, "
            "so none were added: send it in parts."
        )
    if not any(map(gist, found)) and ctx.floor.fresh("task", ctx.now) and ctx.reply.lines:
        return []
    return [Call("task.add", {"title": item}) for item in found if gist(item)] or [Call("task.add")]


@slot_type
def days_own(ctx: Context, text: str) -> float:
    """ "Friday's", as in "Friday's list"."""
    day = _OWNING.sub("", text)
    return float(day != text and day_of(day, ctx.frame) is not None)


@reader
def each_on_the_day(ctx: Context, heard: Heard) -> list[Call]:
    """ "Add the bins and the rent to my list for Friday"."""
    day = heard.call.args["day"]
    day = day if day_of(day, ctx.frame) else _OWNING.sub("", day)
    return [
        call.having(title=f"{call.args['title']} {day}") if call.args else call
        for call in separate_items(ctx, heard)
    ]


@slot_type
def just_listed(ctx: Context, text: str) -> float:
    """The last thing that the person did was to put something on the list."""
    is_fresh = (
        ctx.floor.changed and ctx.floor.focused_at and ctx.now - ctx.floor.focused_at < FRESH_FOR
    )
    return float(not text and bool(is_fresh) and "task.add" in ctx.floor.last_ops)


@open_slot_type
def one_more(ctx: Context, text: str) -> float:
    """ "Milk", "some stamps" or "ring the vet", where "that's it" or "I'm tired" is no item."""
    thing = re.sub(r"^(?:a|an|some|more|the) ", "", text, flags=re.IGNORECASE)
    is_a_name = purchase(ctx, thing) and not any(map(is_past_tense, words(thing)))
    return float(bool(is_a_name) or (starts_with_verb(text) and len(words(text)) <= MAX_ITEM_WORDS))


@reader
def like_the_last(ctx: Context, heard: Heard) -> list[Call]:
    """After "buy eggs", "oh and milk" is to be bought too."""
    title, shown = heard.call.args["title"], LIST.match(ctx, "").things
    verb = words(shown[-1].label)[0] if shown and words(shown[-1].label) else ""
    is_more = verb in ("buy", "get", "order", "pack") and not starts_with_verb(title)
    is_more = is_more and not names_a_chore(title)
    return separate_items(
        ctx, Heard(heard.call.having(title=f"{verb} {title}" if is_more else title))
    )


@reader
def thing_finished(ctx: Context, heard: Heard) -> list[Call]:
    """Loose words tick a thing off only with its own verb, or one that ends any job."""
    which = heard.call.args.get("which", "")
    name = " ".join(word for word in which.split() if word.lower() not in _OVER)
    kind = max((LIST, REMINDERS), key=lambda kind: kind.match(ctx, name).score)
    match = kind.match(ctx, name)
    if match.score < _RELATED and gist(name):
        cheer = " Done is done, though." * any(map(is_past_tense, words(which)))
        raise Refusal(
            f"I can't find {quote(which)} on your list, so I've ticked nothing off.{cheer}"
        )
    own = gist(match.things[0].label) if match.things else frozenset()
    said = words(heard.whole)
    is_over = any(
        w in _OVER | FINISHING_VERBS or (is_past_tense(w) and stem(w) in own) for w in said
    )
    return [Call(f"{kind.name}.done", {"which": name, "sure": is_over and bool(gist(name))})]


@suggester
def back_on_the_list(ctx: Context, text: str) -> Choice | None:
    """ "The council tax didn't go through", days after it was ticked off."""
    if not gainsays(text):
        return None
    lately = select(Task.title).where(Task.state == "done", Task.closed_at > ctx.now - LATELY)
    listed = {gist(thing.label) for thing in LIST.all(ctx)}
    for title in ctx.session.scalars(lately.order_by(Task.closed_at.desc())):
        named = gist(title.partition(" ")[2] if starts_with_verb(title) else title)
        if named and named <= gist(text) and gist(title) not in listed:
            again = Call("task.add", {"title": title})
            return Choice(f"Put {quote(title)} back on my list", again, affirms=True)
    return None


@suggester
def as_a_task(ctx: Context, text: str) -> Choice | None:
    needed = re.sub(r"^(?:i|we) need ", "", text, flags=re.IGNORECASE)
    if needed != text and purchase(ctx, needed):
        return Choice("Add to my list", Call("task.add", {"title": needed}), affirms=True)
    said = words(text)
    likely = starts_with_verb(text) and 1 < len(said) <= MAX_ITEM_WORDS
    # "Taxes" or "car insurance" may be a job. With any small word in it, it is a sentence.
    a_name = purchase(ctx, text) and not any(map(is_past_tense, said))
    if not likely and not a_name:
        return None
    return Choice("Add to my list", Call("task.add", {"title": text}), affirms=likely)


@slot_type
def just_worded(ctx: Context, text: str) -> float:
    """Words of the task or the reminder that was made a moment ago."""
    return float(_holding(ctx, text) is not None)


@slot_type
def stand_in(_ctx: Context, text: str) -> float:
    """A word or two that could take another's place."""
    said = words(text)
    is_a_remark = any(word in _REMARKS or word.endswith("ly") for word in said)
    return float(len(said) <= 3 and bool(gist(text)) and not is_a_remark)


@reader
def swapped(ctx: Context, heard: Heard) -> list[Call]:
    """ "Not chicken, mince" reads much like a remark, so it asks."""
    old, new = heard.call.args["old"], heard.call.args["title"]
    if thing := _holding(ctx, old):
        worded = _as_words(old).sub(lambda _: new, thing.label, count=1)
        slot = "title" if thing.ref.kind == "task" else "text"
        reword = Call(f"{thing.ref.kind}.reword", {"which": str(thing.ref), slot: worded})
        prompt = f"Shall I change it to {quote(worded)}?"
        ctx.offer(Choice("Yes", reword, affirms=True), Choice("No"), prompt=prompt)
    return []


def _holding(ctx: Context, text: str) -> Candidate | None:
    for kind in (LIST, REMINDERS) if ctx.floor.changed and gist(text) else ():
        if ref := ctx.floor.fresh(kind.name, ctx.now):
            for thing in kind.match(ctx, str(ref)).things:
                # "Not buying it" or "not ring the vet" corrects no word.
                if _as_words(text).search(thing.label, 1):
                    return thing
    return None


def _as_words(text: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(text)}(?!\w)", re.IGNORECASE)
