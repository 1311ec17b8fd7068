"""Discord and a model, both on loopback and both unreliable."""

import asyncio
import json
import re
from collections import deque

from tests.fake_discord import FakeDiscord, answer, buttons
from tests.faults.ledger import LOST_ANSWER, SLOW_POST, WORD, kind_of_reply

# Past the poster's patience.
SLOW_SECONDS = 13.0
FOR_A_MODEL = "@entropy ugh, the state of that roof. add {} to my list"


class FlappingDiscord(FakeDiscord):
    """Writes each new post in the ledger."""

    def __init__(self, ledger, machine):
        super().__init__(machine.clocks.true)
        self._ledger, self._machine = ledger, machine
        self._noted = set()
        # What befalls the next posts, once they have been taken.
        self.mishaps = deque()
        self.is_stalling = self.is_down = False

    def forget_nonces(self):
        """Discord drops a repeated nonce only for a few minutes."""
        self._nonces.clear()

    async def _create(self, request):
        if self.is_down:
            return answer({"code": 0, "message": ""}, 503)
        pid = self._machine.pid
        response = await super()._create(request)
        post = json.loads(response.body)
        if "id" not in post or post["id"] in self._noted:
            self._ledger.tally["repeats that Discord dropped by their nonce"] += "id" in post
            return response
        self._noted.add(post["id"])
        mishap = self.mishaps.popleft() if self.mishaps else None
        text, clock = post["content"], self._machine.clocks.now()
        kind = kind_of_reply(text, "Undo" in buttons(post))
        # A post doesn't say what it is. Nudges are off, so nothing else names a reminder unasked.
        kind = "ring" if kind == "other" and "water the zq" in text else kind
        self._ledger.note(kind, "discord", text, pid, clock, mishap)
        if mishap:
            self._ledger.tally[mishap] += 1
        if mishap == LOST_ANSWER and request.transport:
            request.transport.close()
        elif mishap == SLOW_POST:
            self.is_stalling = True
            try:
                await asyncio.sleep(SLOW_SECONDS)
            finally:
                self.is_stalling = False
        return response


def failing_model(provider, ledger, chance):
    """A script that adds the task it is asked to, and fails two times in five, before or after."""
    failures = {
        "an error": provider.fault(500),
        "a rate limit": provider.fault(429),
        "a dropped connection": ["Right, so ", provider.DROP],
        "a hang": provider.HANG,
        "nonsense": '{"name": "task_add", "argu',
    }
    asked = re.compile(FOR_A_MODEL.partition(". ")[2].format(f"({WORD.pattern})"))

    def script(body):
        ledger.tally["model requests"] += 1
        if chance.random() < 0.4:
            ledger.tally["model failures"] += 1
            return failures[chance.choice(list(failures))]
        last = body["messages"][-1]
        words = asked.findall(str(last["content"])) if last["role"] == "user" else []
        return provider.call("task_add", title=words[-1]) if words else "Roofs are like that."

    return script
