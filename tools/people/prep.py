"""Before a meeting: what was said last time, what the person promised, and what is open."""

import re
from dataclasses import dataclass, field
from itertools import islice

from sqlalchemy import Text, cast, select

from memory.archive.store import Entry
from tools import counterparts
from tools.builtin.wording import day_of, passage
from tools.context import Context
from tools.people import circle, names, statements, threads
from tools.people.tables import Contact
from tools.people.threads import Subject
from tools.reply import series
from tools.tasks.tables import Task
from tools.words import gist, words

# It is read in the minutes before a call.
MOST_SAID, MOST_PROMISED, MOST_OPEN, MOST_PEOPLE = 2, 2, 3, 4
# With more guests than this, a first name alone could be anyone's.
FEW_GUESTS = 3
# A task that was finished later and shares this many words with a promise has kept it.
KEPT_BY_WORDS = 2
# As in "on Friday at 3".
TIME_WORDS = 4

_MEETING = r"(?:call|meeting|sync|catch[- ]?up|check[- ]?in|review|kick[- ]?off|1[:-]1|chat|demo)"
_WITH = re.compile(r"(?:\bwith|\bw/|^meet(?:ing)?|^call) +(?!with\b|w/)([^:(|–]+)", re.IGNORECASE)
_LEADING = re.compile(rf"^(.+?)\W+{_MEETING}\b|^{_MEETING}\W+(.+)", re.IGNORECASE)
_LEGAL_FORM = re.compile(r",? (?:ltd|limited|inc|llc|llp|plc|gmbh|corp|co)\.?$", re.IGNORECASE)
_BETWEEN_NAMES = re.compile(r",|&|/|<>|\band\b", re.IGNORECASE)
_SUBJECT = re.compile(r" (?:re|about|on|at|for|to|-) .*", re.IGNORECASE)


@dataclass(frozen=True)
class Brief:
    who: list[str] = field(default_factory=list)
    said: list[Entry] = field(default_factory=list)
    promised: list[Entry] = field(default_factory=list)
    open: list[str] = field(default_factory=list)
    # Whole sentences from other features, such as an unpaid invoice.
    standing: list[str] = field(default_factory=list)

    def lines(self, ctx: Context) -> list[str]:
        lines = [f"Last time, on {day_of(ctx, e)}: {passage(e)}" for e in self.said[:1]]
        lines += [f"And on {day_of(ctx, e)}: {passage(e)}" for e in self.said[1:]]
        lines += [f"You promised, on {day_of(ctx, e)}: {passage(e)}" for e in self.promised]
        return [
            *lines,
            *([f"Still open: {series(self.open)}."] if self.open else []),
            *self.standing,
        ]


def for_meeting(ctx: Context, title: str, guests: tuple[str, ...] = ()) -> Brief:
    others = [c for find in counterparts.SOURCES for c in find(ctx, " ".join([title, *guests]))]
    subjects = [threads.by_name(_LEGAL_FORM.sub("", other.name)) for other in others]
    subjects += _guests(ctx, guests)
    for subject in _in_title(ctx, title):
        # The guest list knows which Sam it is.
        if not any(subject.spellings & each.spellings for each in subjects):
            subjects.append(subject)
    return about(
        ctx, subjects[: MOST_PEOPLE + len(others)], [s for c in others for s in c.open], title
    )


def about(ctx: Context, subjects: list[Subject], standing: list[str], title: str = "") -> Brief:
    found = {e.key: e for subject in subjects for e in threads.said_about(ctx, subject)}
    entries = sorted(found.values(), key=lambda entry: entry.at, reverse=True)
    promised = [e for e in entries if threads.is_promise(e.text)]
    said = (e for e in entries if e not in promised and _is_news(ctx, e, title))
    unkept = [e for e in promised if not _is_kept(ctx, e, subjects)]
    waiting = [line for s in subjects for line in threads.open_with(ctx, s, with_events=False)]
    return Brief(
        [subject.label for subject in subjects],
        list(islice(said, MOST_SAID)),
        unkept[:MOST_PROMISED],
        list(dict.fromkeys(waiting))[:MOST_OPEN],
        standing,
    )


def standing(ctx: Context, name: str) -> list[str]:
    return [line for find in counterparts.SOURCES for each in find(ctx, name) for line in each.open]


def is_known(ctx: Context, text: str) -> bool:
    return bool(threads.mentioned(ctx, text) or any(f(ctx, text) for f in counterparts.SOURCES))


def _is_news(ctx: Context, entry: Entry, title: str) -> bool:
    """ "Call with Sam on Friday at 3" and "Sam is my brother" are nothing to go over."""
    opening, said = words(title), words(entry.text)
    is_short = len(said) <= len(opening) + TIME_WORDS and not re.search(r"[:,]\s", entry.text)
    if len(opening) > 1 and said[: len(opening)] == opening and is_short:
        return False
    stated = statements.read_all(ctx, entry.text)
    return stated is None or stated.op == "person.event"


def _is_kept(ctx: Context, promise: Entry, subjects: list[Subject]) -> bool:
    who = gist(" ".join(word for s in subjects for each in s.spellings for word in each))
    done = select(Task.title).filter_by(state="done").where(Task.closed_at >= promise.at)
    deed = gist(promise.text) - who
    return any(len(deed & gist(title)) >= KEPT_BY_WORDS for title in ctx.session.scalars(done))


def _in_title(ctx: Context, title: str) -> list[Subject]:
    typed = [found[1] for found in _WITH.finditer(title)]
    typed += [part for found in _LEADING.finditer(title) for part in found.groups() if part]
    parts = (p.strip() for each in typed for p in _BETWEEN_NAMES.split(_SUBJECT.sub("", each)))
    subjects = []
    for part in filter(names.read, parts):
        rivals = circle.matching(ctx, part)
        one = threads.subject_of(ctx, rivals[0].id, part) if len(rivals) == 1 else None
        subjects.append(one or threads.by_name(part))
    return subjects or [threads.subject_of(ctx, one.id) for one in threads.mentioned(ctx, title)]


def _guests(ctx: Context, guests: tuple[str, ...]) -> list[Subject]:
    subjects = []
    for guest in guests:
        name, _, address = guest.removesuffix(">").rpartition("<")
        # Outlook writes "Lee, Sam".
        name = " ".join(reversed(name.split(","))).strip()
        has_it = cast(Contact.emails, Text).contains(f'"{address}"', autoescape=True)
        rivals = circle.matching(ctx, name)
        by_name = rivals[0].id if len(rivals) == 1 else None
        if known := ctx.session.scalar(select(Contact.id).where(has_it)) or by_name:
            subjects.append(threads.subject_of(ctx, known))
        elif names.as_name(name.split()):
            short = names.first_name(name)
            is_clear = len(guests) <= FEW_GUESTS and not circle.matching(ctx, " ".join(short))
            spellings = {tuple(words(name)), *([short] if is_clear else [])}
            subjects.append(Subject(name, frozenset(spellings)))
    return subjects
