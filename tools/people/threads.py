"""Gathers what was said about someone, under any of their names.

A thread is found afresh each time, so it follows every correction, deletion and erasure.
"""

import re
from dataclasses import dataclass

from memory.archive.store import NOTE, PERSON, Entry, Filter
from memory.messages import History
from tools.context import Context
from tools.people import circle, names
from tools.people.circle import Known, Words
from tools.planning import fixed
from tools.reminders import schedule
from tools.reply import quote
from tools.tasks.lists import tasks_in
from tools.when import day_name
from tools.words import tokens, words

# Years of talk about one friend, and few enough to sift in a turn.
MOST_READ = 300

_BEFORE_A_NAME = frozenset("with told tell asked ask promised met saw rang called from".split())
_ANOTHERS = frozenset("his her their your a the".split())
_PROMISE = re.compile(
    r"\b(?:(?:i|we)(?:['’]?ve| have| also)? |^)(?:promised|agreed to|offered to|committed to|owe)\b"
    r"|\b(?:told|said|saying)\b.{0,30}?\b(?:i|we)(?:['’]?d|['’]?ll| would| will)\b"
    r"|\b(?:i|we)(?:['’]?ll| will) (?:send|get|have|bring|share|email|do|call|draft|write)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Subject:
    """Someone, as words may name them."""

    label: str
    spellings: frozenset[Words]
    # The words for their relation, if nobody else has it.
    relations: frozenset[Words] = frozenset()
    # The full names of their namesakes.
    rivals: frozenset[Words] = frozenset()

    def is_in(self, text: str) -> bool:
        found = tokens(text)
        said = [token.word for token in found]

        def at(place: int, spelling: Words) -> bool:
            here = tuple(said[place : place + len(spelling)])
            return here in (spelling, (*spelling[:-1], f"{spelling[-1]}s"))

        for place, token in enumerate(found):
            before = said[place - 1] if place else ""
            typed = text[token.start : token.end]
            if any(at(place, each) for each in self.spellings):
                is_a_word = token.word in names.ALSO_WORDS and before not in _BEFORE_A_NAME
                is_capital = typed[0].isupper() and said[place + 1 : place + 2] not in (
                    ["i"],
                    ["you"],
                )
                if (is_capital or not is_a_word) and not any(at(place, r) for r in self.rivals):
                    return True
            in_law = said[place + 1 : place + 3] in (["in", "law"], ["in", "laws"])
            if any(at(place, each) and (len(each) > 1 or not in_law) for each in self.relations):
                is_owned = before in _ANOTHERS or text[: token.start].rstrip().endswith(
                    ("'s", "’s")
                )
                is_mine = not {"my", "our"}.isdisjoint(said[max(place - 2, 0) : place])
                is_called = token.word.removesuffix("s") in names.CALLED
                if not is_owned and (is_mine or is_called):
                    return True
        return False


def by_name(name: str) -> Subject:
    return Subject(name, frozenset(filter(None, [tuple(words(name))])))


def subject_of(ctx: Context, person_id: int, asked_as: str = "") -> Subject:
    """`asked_as` may be a short name that was never stated: "Mike", of Michael."""
    known = circle.everyone(ctx)
    one = next(each for each in known if each.id == person_id)
    who = names.read(asked_as)
    spellings = one.spellings | ({tuple(words(who.name))} if who and who.name else set())
    others = [each for each in known if each is not one]
    rivals = {
        whole
        for each in others
        if each.spellings & spellings
        for whole in each.spellings - spellings
        if len(whole) > 1
    }
    relation = one.relation or (one.name if " ".join(words(one.name or "")) in names.CALLED else "")
    is_shared = any(names.is_relation(relation or "", each.relation) for each in others)
    said = " ".join(words(relation or ""))
    alike = () if is_shared or not said else names.RELATIONS.get(said, (said,))
    relations = frozenset(tuple(each.split()) for each in alike)
    return Subject(circle.described(one), spellings, relations, frozenset(rivals))


def mentioned(ctx: Context, text: str) -> list[Known]:
    said = {form for word in words(text) for form in (word, word.removesuffix("s"))}
    likely = [
        one
        for one in circle.everyone(ctx)
        if any(each[0] in said for each in one.spellings)
        or (one.relation and not said.isdisjoint(_first_words(one.relation)))
    ]
    return [one for one in likely if subject_of(ctx, one.id).is_in(text)]


def _first_words(relation: str) -> list[str]:
    said = " ".join(words(relation))
    return [each.partition(" ")[0] for each in names.RELATIONS.get(said, (said,))]


def said_about(ctx: Context, subject: Subject) -> list[Entry]:
    """The person's own notes and remarks, the newest first. Nothing private is among them."""
    keys = sorted({each[0] for each in subject.spellings | subject.relations})
    if not keys:
        return []
    found = ctx.archive.with_words(keys, Filter(kind=NOTE, author=PERSON), MOST_READ)
    found += History(ctx.session).with_words(keys, Filter(), MOST_READ)
    # A message that made a task or a reminder is shown as that, for as long as it is open.
    told = (e for e in found if not e.about or is_promise(e.text))
    fitting = sorted((e for e in told if subject.is_in(e.labelled_text)), key=_age)
    return sorted({entry.text: entry for entry in fitting}.values(), key=_age, reverse=True)


def _age(entry: Entry) -> tuple[float, int]:
    return entry.at.timestamp(), entry.turn_id or 0


def is_promise(text: str) -> bool:
    return bool(_PROMISE.search(text))


def open_with(ctx: Context, subject: Subject, *, with_events: bool) -> list[str]:
    """The tasks and reminders that name them, with their dates."""
    frame = ctx.frame
    tasks = [task for task in tasks_in(ctx, "open") if subject.is_in(task.title)]
    lines = [
        f"{quote(task.title)} (due {day_name(task.due_on, frame)})"
        if task.due_on
        else f"{quote(task.title)} (from {day_name(frame.day_of(task.created_at), frame)})"
        for task in tasks
    ]
    for reminder, due in schedule.upcoming(ctx):
        is_wanted = with_events or not fixed.is_appointment(reminder)
        if is_wanted and not reminder.about and subject.is_in(reminder.text):
            lines.append(f"{quote(reminder.text)} (set for {day_name(due.date(), frame)})")
    return lines
