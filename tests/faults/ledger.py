"""What the person asked, what reached them, and what went wrong, written down outside the daemon.

Each request holds a made-up word of its own, by which it is known in any message or row.
"""

import math
import re
import time
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta

WORD = re.compile(r"zq[a-z]{8}")

KILL, SUSPEND, FULL_DISK = "kill -9", "suspend", "full disk"
CLOCK_AHEAD, CLOCK_BACK = "clock put forward", "clock put back"
LOST_ANSWER, SLOW_POST = (
    "Discord took a post and its answer was lost",
    "Discord answered after 12 s",
)


@dataclass
class Request:
    word: str
    # "task", "note", "reminder", "daily", or "done", which ticks off the task with that word.
    kind: str
    # "terminal", "command" or "discord".
    channel: str
    sent_at: datetime
    # What the machine's clock said then. A DM is dated by Discord's.
    clock: datetime
    delay: timedelta | None = None
    # The person was told that it couldn't be saved.
    is_refused: bool = False
    # Instants of the run, as opposed to times of day, are on the harness's monotonic clock.
    at: float = field(default_factory=time.monotonic)


@dataclass
class Delivery:
    """One message, as the person saw it."""

    # "confirmation", "ring", "set aside" or "other".
    kind: str
    channel: str
    words: list[str]
    text: str
    # The daemon that sent it, and what its clock said.
    pid: int
    clock: datetime
    # What Discord did with the request that posted it, if that was anything but answer.
    mishap: str | None = None
    at: float = field(default_factory=time.monotonic)


@dataclass
class Fault:
    kind: str
    pid: int
    # The machine's clock just before and just after.
    before: datetime
    after: datetime
    at: float = field(default_factory=time.monotonic)
    until: float = math.inf

    def end(self):
        self.until = time.monotonic()


@dataclass
class Ledger:
    requests: list[Request] = field(default_factory=list)
    deliveries: list[Delivery] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    # What needs no more than counting.
    tally: Counter = field(default_factory=Counter)
    # What was seen to be wrong as it happened, each as a check's name and the particulars.
    breaches: list[tuple[str, str]] = field(default_factory=list)

    def note(self, kind, channel, text, pid, clock, mishap=None):
        words = list(dict.fromkeys(WORD.findall(text)))
        if kind == "confirmation" and words:
            # A reply may go on to mention other things.
            words = [words[0] + (":done" if "Ticked off" in text else "")]
        self.deliveries.append(Delivery(kind, channel, words, text, pid, clock, mishap))

    def words_in(self, kind):
        return {word for each in list(self.deliveries) if each.kind == kind for word in each.words}


def name_of(request):
    return request.word + (":done" if request.kind == "done" else "")


def kind_of_reply(text, has_written):
    if has_written:
        return "confirmation"
    return "set aside" if "nothing was set or changed" in text else "other"
