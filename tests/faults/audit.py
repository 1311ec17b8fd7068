"""Holds the ledger against the database, and against Pattern's promises."""

import math
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta

from tests.faults import soundness
from tests.faults.ledger import CLOCK_BACK, FULL_DISK, WORD, name_of
from tests.faults.repeats import repeats
from tools.reminders.watches import CLOCK_SLACK

CHECKS = {
    "lost": "Confirmed, and not in the file as it was asked for",
    "doubled": "Written twice",
    "untold": "Carried out, and never confirmed",
    "unanswered": "Neither confirmed nor refused",
    "silent": "Confirmed, and never rang",
    "spent": "Rang while the clock was wrongly ahead, and not again at its real time",
    "early": "Rang before the clock had reached its time",
    "unexplained": "Delivered again with no fault to account for it",
    "damaged": "Damage to the file, its foreign keys or its word indexes",
    "errors": "Crashes, hangs and unexpected errors",
}
# Where each kind of request ends up.
ROWS = {
    "task": "SELECT title FROM tasks",
    "done": "SELECT title FROM tasks WHERE state = 'done'",
    "note": "SELECT text FROM entries WHERE kind = 'note'",
    "reminder": "SELECT text FROM reminders WHERE rule IS NULL OR rule = 'null'",
    "daily": "SELECT text FROM reminders WHERE rule != 'null'",
}
ROUNDING = timedelta(seconds=1)


def audit(ledger, database):
    """The particulars of each check that failed, by its name."""
    found = defaultdict(list)
    damage = soundness.damage(database)
    for check, particulars in [
        *ledger.breaches,
        *(("damaged", each) for each in damage),
        *([] if damage else _against_rows(ledger, database)),
        *(("unanswered", request) for request in unanswered(ledger)),
        *(("silent", request) for request in silent(ledger)),
        *(("unexplained", repeat) for repeat in repeats(ledger) if not repeat.cause),
    ]:
        found[check].append(str(particulars))
    return dict(found)


def confirmed(ledger):
    names = ledger.words_in("confirmation")
    return [request for request in ledger.requests if name_of(request) in names]


def unanswered(ledger):
    names, set_aside = ledger.words_in("confirmation"), ledger.words_in("set aside")
    return [
        request
        for request in list(ledger.requests)
        if not (request.is_refused or name_of(request) in names or request.word in set_aside)
    ]


def silent(ledger):
    """The run ends with a suspend of two days, after which a daily repeat must ring too."""
    last = ledger.faults[-1].at
    rang = ledger.words_in("ring")
    rang_last = {w for d in ledger.deliveries if d.kind == "ring" and d.at > last for w in d.words}
    return [
        request
        for request in confirmed(ledger)
        if (request.kind == "reminder" and request.word not in rang)
        or (request.kind == "daily" and request.word not in rang_last)
    ]


def _against_rows(ledger, database):
    with soundness.copy_of(database) as copy:
        rows = {kind: _words(copy, query) for kind, query in ROWS.items()}
        # The list takes no task twice, so a second handling shows only in the history.
        heard = Counter(
            t for (t,) in copy.execute("SELECT text FROM messages WHERE speaker = 'person'")
        )
        turns = "SELECT text, slot FROM occurrences JOIN reminders r ON r.id = reminder_id"
        dues = {WORD.search(text)[0]: _instant(slot) for text, slot in copy.execute(turns)}
    yield from (("doubled", text) for text, times in heard.items() if times > 1)
    names, ticks = ledger.words_in("confirmation"), list(_ticks(ledger))
    for request in ledger.requests:
        count, is_confirmed = rows[request.kind][request.word], name_of(request) in names
        if count > 1:
            yield "doubled", request
        elif is_confirmed and not count:
            yield "lost", request
        elif count and not is_confirmed:
            yield "untold", request
        elif count and request.kind == "reminder":
            yield from _against_time(ledger, request, dues.get(request.word), ticks)


def _against_time(ledger, request, due, ticks):
    """A message is read against when it was sent, or the machine's clock if that is earlier."""
    mine = [each for each in ledger.deliveries if request.word in each.words]
    during = [f for f in ledger.faults if f.until >= request.at and f.at <= mine[0].at]
    earliest = min(request.sent_at, request.clock, *(fault.after for fault in during))
    if not due or not earliest - ROUNDING <= due - request.delay <= request.sent_at + ROUNDING:
        yield "lost", f"{request} is due at {due}"
        return
    for ring in (each for each in mine if each.kind == "ring"):
        put_back = [f.before for f in ledger.faults if f.kind == CLOCK_BACK and f.at < ring.at]
        if max([ring.clock, *put_back[-1:]]) < due - ROUNDING:
            yield "early", ring
    last_ring = max((each.at for each in mine if each.kind == "ring"), default=math.inf)
    if any(at > last_ring and clock < due - CLOCK_SLACK - ROUNDING for at, clock in ticks):
        yield "spent", request


def _ticks(ledger):
    """Times after which a tick surely ran, each with the most that its clock can have said.

    A reminder that was asked for then and has rung proves one, unless a full disk undid it.
    """
    asked = {r.word: r.at for r in ledger.requests if r.kind == "reminder"}
    for ring in (each for each in ledger.deliveries if each.kind == "ring"):
        for at in (asked[word] for word in ring.words if word in asked):
            faults = [f for f in ledger.faults if f.at <= ring.at and f.until >= at]
            if not any(fault.kind == FULL_DISK for fault in faults):
                yield at, max([ring.clock, *(fault.before for fault in faults)])


def _words(copy, query):
    return Counter(word for (text,) in copy.execute(query) for word in WORD.findall(text))


def _instant(stored):
    return datetime.fromisoformat(stored).replace(tzinfo=UTC)
