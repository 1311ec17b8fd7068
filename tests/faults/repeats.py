"""Finds each thing that reached the person twice, and the fault that accounts for it."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta
from itertools import pairwise

from tests.faults.ledger import CLOCK_BACK, FULL_DISK, KILL, SUSPEND, Delivery

CAUSES = {
    KILL: "killed between sending it and recording that",
    SUSPEND: "suspended while Discord's answer was on its way",
    FULL_DISK: "sent while the disk was full, so it couldn't be recorded",
    CLOCK_BACK: "the clock was put back to before its time",
}


@dataclass
class Repeat:
    word: str
    earlier: Delivery
    again: Delivery
    # None if nothing accounts for it.
    cause: str | None


def repeats(ledger):
    return [
        Repeat(word, earlier, again, _cause(ledger, earlier, again, due))
        for (_, word, due), deliveries in _by_occasion(ledger).items()
        for earlier, again in pairwise(deliveries)
    ]


def _by_occasion(ledger):
    """The deliveries of each confirmation, each reminder, and each day's turn of a repeat."""
    asked = {request.word: request for request in ledger.requests if request.kind != "done"}
    found = defaultdict(list)
    for delivery in ledger.deliveries:
        for word in delivery.words if delivery.kind in ("confirmation", "ring") else []:
            due = None
            if delivery.kind == "ring" and asked[word].kind == "daily":
                due = _last_noon(delivery.clock)
                # Yesterday's may have been on its way as the clock moved on.
                today, yesterday = (("ring", word, due - timedelta(days)) for days in (0, 1))
                if today in found and yesterday not in found and found[today][0].clock >= due:
                    found[yesterday] = found.pop(today)
            elif delivery.kind == "ring":
                due = asked[word].sent_at + asked[word].delay
            found[delivery.kind, word, due].append(delivery)
    return found


def _last_noon(clock):
    noon = clock.replace(hour=12, minute=0, second=0, microsecond=0)
    return noon if noon <= clock else noon - timedelta(days=1)


def _cause(ledger, earlier, again, due):
    if earlier.mishap:
        return earlier.mishap
    # One message is sent and recorded before the next of its kind, so only the last is in doubt.
    lane = [
        each
        for each in ledger.deliveries
        if (each.kind, each.channel, each.pid) == (earlier.kind, earlier.channel, earlier.pid)
    ]
    next_at = min((each.at for each in lane if each.at > earlier.at), default=None)
    for fault in ledger.faults:
        if fault.at > again.at:
            break
        is_during = fault.at <= earlier.at <= fault.until
        is_just_before = earlier.at < fault.at and (next_at is None or next_at > fault.at)
        in_doubt = is_during or (is_just_before and fault.pid == earlier.pid)
        if fault.kind == KILL:
            explains = fault.pid == earlier.pid != again.pid and next_at is None
        elif fault.kind == FULL_DISK:
            # While it stays full, one daemon must remember what it has sent.
            explains = in_doubt and (again.at > fault.until or again.pid != earlier.pid)
        elif fault.kind == SUSPEND:
            explains = in_doubt and earlier.channel == "discord" and earlier.pid == again.pid
        else:
            explains = fault.kind == CLOCK_BACK and due and fault.after < due
            explains = explains and (earlier.at < fault.at or _is_next(lane, fault, earlier))
        if explains:
            return CAUSES[fault.kind]
    return None


def _is_next(lane, fault, delivery):
    """It may have been on its way already when the fault came."""
    return delivery is next((each for each in lane if each.at > fault.at), None)
