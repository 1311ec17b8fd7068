"""The person: an open chat, one-shot commands and DMs, all as the real clients send them."""

import select
import string
import threading
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial

from constellation.ipc import wire
from constellation.ipc.client import Client, ConnectionLost, NotAnswering
from constellation.values import Inbound
from memory.errors import PatternError
from tests.faults.ledger import Request, kind_of_reply
from tests.faults.services import FOR_A_MODEL

POLL_SECONDS = 0.02
DELAYS = {"seconds": (1, 5), "minutes": (2, 50), "hours": (2, 20)}
KINDS = {"reminder": 8, "task": 3, "note": 2, "model": 3, "done": 2}
DAILY_REPEATS = 3


class Person:
    def __init__(self, ledger, machine, chance):
        self._ledger, self._machine, self._chance = ledger, machine, chance
        self.wants_chat = True
        self._is_talking, self._has_left = threading.Event(), threading.Event()
        self._is_idle = True
        # The ids of what the chat has shown. Like the real one, it shows none twice.
        self._shown = set()
        self._open_tasks, self._dailies = [], 0
        self.turns = 0
        self._threads = [threading.Thread(target=job) for job in (self._talk, self._watch_chat)]

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_):
        self._has_left.set()
        for thread in self._threads:
            thread.join()

    def talk(self, is_talking):
        (self._is_talking.set if is_talking else self._is_talking.clear)()

    @property
    def is_quiet(self):
        return self._is_idle and not self._is_talking.is_set()

    def compose(self, channel, chance, sent_at, kind=None):
        """A new request, which is now in the ledger, and its words."""
        word = "zq" + "".join(chance.choices(string.ascii_lowercase, k=8))
        [kind] = [kind] if kind else chance.choices(list(KINDS), list(KINDS.values()))
        delay = None
        if kind == "done" and channel == "terminal" and self._open_tasks:
            word = self._open_tasks.pop(chance.randrange(len(self._open_tasks)))
            text = f"done with {word}"
        elif kind == "reminder":
            unit = chance.choice(list(DELAYS))
            number = chance.randint(*DELAYS[unit])
            delay = timedelta(**{unit: number})
            text = f"remind me in {number} {unit} to water the {word}"
        elif kind == "daily":
            text = f"remind me every day at noon to water the {word}"
        elif kind == "note":
            text = f"note: {word} is the wifi name"
        else:
            kind, text = "task", FOR_A_MODEL.format(word) if kind == "model" else f"add {word}"
        request = Request(word, kind, channel, sent_at, self._machine.clocks.now(), delay)
        self._ledger.requests.append(request)
        return request, text

    def _talk(self):
        while not self._has_left.is_set():
            self._is_idle = False
            if self._is_talking.is_set():
                self._ask()
                self._has_left.wait(self._chance.uniform(0, 0.15))
            else:
                self._is_idle = True
                self._has_left.wait(POLL_SECONDS)

    def _ask(self):
        chance, now = self._chance, self._machine.clocks.now()
        id_ = chance.randbytes(16).hex()
        if self._dailies >= DAILY_REPEATS and chance.random() < 0.1:
            request, _ = self.compose("command", chance, now, "task")
            send = partial(self._call, request, id_)
        else:
            kind = "daily" if self._dailies < DAILY_REPEATS else None
            self._dailies += kind == "daily"
            request, text = self.compose("terminal", chance, now, kind)
            send = partial(self._say, Inbound(wire.CHANNEL, id_, text, now))
        reply = self._until_answered(request, send)
        if reply and chance.random() < 0.15:
            # As a client does whose connection broke just before the reply.
            self._ledger.tally["requests sent again after their answer"] += 1
            self._until_answered(replace(request), send)
        if reply and request.kind == "task" and any(action.writes for action in reply.actions):
            self._open_tasks.append(request.word)
        self.turns += 1

    def _say(self, inbound, client):
        return client.hear(inbound, partial(self._see, client))

    def _call(self, request, id_, client):
        reply = client.call("task.add", {"title": request.word}, seen=True, request_id=id_)
        self._see(client, reply)
        return reply

    def _until_answered(self, request, send):
        while client := self._connect():
            try:
                with client:
                    return send(client)
            except (ConnectionLost, NotAnswering):
                self._ledger.tally["requests sent again after a lost connection"] += 1
            except PatternError as error:
                request.is_refused = True
                if "is full" not in str(error):
                    self._ledger.breaches.append(("errors", str(error)))
                return None
        return None

    def _connect(self):
        while not self._has_left.is_set():
            with suppress(NotAnswering):
                if client := Client.connect(self._machine.home):
                    return client
            self._has_left.wait(POLL_SECONDS)
        return None

    def _watch_chat(self):
        while not self._has_left.wait(POLL_SECONDS):
            if self.wants_chat and (client := self._connect()):
                with client, suppress(ConnectionLost, NotAnswering):
                    client.open_chat(partial(self._see, client))
                    while self.wants_chat and not self._has_left.is_set():
                        if client.has_unread or select.select([client], [], [], 0.1)[0]:
                            client.take_event()

    def _see(self, client, message):
        if message.id in self._shown:
            self._ledger.tally["repeats that the terminal knew by their id"] += 1
            return
        self._shown.add(message.id)
        kind = kind_of_reply(message.text, any(action.writes for action in message.actions))
        kind = "ring" if message.kind == "reminder" else kind
        clock = self._machine.clocks.now()
        self._ledger.note(kind, "terminal", message.text, client.daemon.pid, clock)
