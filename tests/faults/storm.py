"""One run: the daemon is killed again and again under traffic, and other faults come between.

The seed fixes the requests and the faults. Where in the daemon's work each one lands is up to the
operating system. Each step waits for traffic to get through, so a slow machine tests as much.
"""

import asyncio
import signal
import time
from datetime import UTC, datetime
from random import Random

from constellation import config_writer, keys
from tests.fake_discord import PERSON, TOKEN
from tests.faults import audit, soundness
from tests.faults.ledger import (
    CLOCK_AHEAD,
    CLOCK_BACK,
    FULL_DISK,
    KILL,
    LOST_ANSWER,
    SLOW_POST,
    SUSPEND,
    Fault,
    Ledger,
)
from tests.faults.machine import Clocks, Machine
from tests.faults.services import SLOW_SECONDS, FlappingDiscord, failing_model
from tests.faults.traffic import Person
from tests.providers import Provider

START = datetime(2027, 3, 1, 9, tzinfo=UTC)
MINUTE, HOUR, DAY = 60, 3600, 86400
SPANS = (30, 5 * MINUTE, 20 * MINUTE, HOUR, 5 * HOUR, DAY + HOUR)
# Only a failing run waits this long. Logging in to Discord again may take two minutes.
PATIENCE_SECONDS = 180
# For Discord to post something. It may be down, or have nothing to say.
POST_SECONDS = 4
# Discord takes no reminders until the DMs are read, so a backlog without end would test none there.
DM_BACKLOG = 3


async def run(folder, seed, kills, *, faults_a_life=1, sabotage=None, on_kill=lambda _: None):
    """Gives the ledger, and the database that the last daemon left."""
    ledger, provider = Ledger(), Provider()
    machine = Machine(folder, Clocks(folder / "clock", START))
    provider.script = failing_model(provider, ledger, Random(f"{seed} model"))
    _configure(machine.home, provider)
    async with FlappingDiscord(ledger, machine) as discord:
        await machine.switch_on(discord.port, sabotage)
        with Person(ledger, machine, Random(f"{seed} person")) as person:
            storm = Storm(ledger, machine, discord, person, seed)
            try:
                await storm.blow(kills, faults_a_life, on_kill)
                await storm.clear_up()
            finally:
                said = await machine.switch_off()
                provider.stop()
    if "Traceback" in said:
        ledger.breaches.append(("errors", said[said.index("Traceback") :][:2000]))
    return ledger, machine.home.database


def _configure(home, provider):
    home.create()
    home.config_file.write_text("nudges_per_day = 0\ndesktop_notifications = false\n")
    keys.store(home, "discord", TOKEN)
    config_writer.set_values(home, "discord", {"user": PERSON})
    config_writer.set_values(home, "model", provider.openai | {"turn_seconds": 3})


class Storm:
    def __init__(self, ledger, machine, discord, person, seed):
        self._ledger, self._machine, self._discord, self._person = ledger, machine, discord, person
        self._clocks = machine.clocks
        self._chance, self._dm_chance = Random(f"{seed} faults"), Random(f"{seed} DMs")
        self._deck = []
        self._kills_left, self._on_kill = 0, None
        self._start_seconds = 1.0

    async def blow(self, kills, faults_a_life, on_kill):
        self._kills_left, self._on_kill = kills, on_kill
        self._person.talk(True)
        await self._start()
        while self._kills_left:
            await self._traffic()
            for _ in range(faults_a_life):
                await self._draw()()
            await self._traffic()
            await self._restart()

    async def clear_up(self):
        """All is well again. With no more prompting, whatever is owed must arrive."""
        self._person.talk(False)
        self._person.wants_chat = True
        await self._until(lambda: self._person.is_quiet)
        self._set_clock_wrong_by(0)
        await self._until(lambda: not audit.unanswered(self._ledger))
        latest = max(fault.before for fault in self._ledger.faults)
        await self._sleep_for(max(0, (latest - self._clocks.now()).total_seconds()) + 2 * DAY)
        await self._until(lambda: not audit.silent(self._ledger))
        if status := await self._machine.end(signal.SIGTERM):
            self._ledger.breaches.append(("errors", f"the last daemon ended with {status}"))

    def _draw(self):
        """From a shuffled deck, so that even a short run meets every fault."""
        if not self._deck:
            self._deck = [
                *(self._suspend, self._clock_ahead, self._clock_behind, self._full_disk),
                *(self._restart_on_a_full_disk, self._outage, self._lost_answer),
                *(self._slow_post, self._dropped_gateway, self._close_or_open_chat),
            ]
            self._chance.shuffle(self._deck)
        return self._deck.pop()

    # Power.

    async def _start(self):
        began, turns = time.monotonic(), self._person.turns
        await self._machine.start()
        await self._after_turn(turns)
        self._start_seconds = time.monotonic() - began

    async def _restart(self):
        """Kill it. One start in five is killed too, as it recovers from the last kill."""
        if not self._kills_left:
            return
        await asyncio.sleep(self._chance.uniform(0, 0.2))
        await self._kill()
        while self._chance.random() < 0.2 and self._kills_left:
            await self._machine.start()
            await asyncio.sleep(self._chance.random() * min(self._start_seconds, 3))
            self._ledger.tally["kills soon after a start"] += 1
            await self._kill()
        await self._start()

    async def _kill(self):
        fault = self._note(KILL)
        if (status := await self._machine.end(signal.SIGKILL)) != -signal.SIGKILL:
            self._ledger.breaches.append(("errors", f"a daemon ended by itself, with {status}"))
        fault.end()
        self._kills_left -= 1
        found = await asyncio.to_thread(soundness.damage, self._machine.home.database)
        self._ledger.breaches += [("damaged", each) for each in found]
        await self._dm()
        if self._chance.random() < 0.3:
            self._pass(self._chance.choice(SPANS))
        fault.after = self._clocks.now()
        self._on_kill(self._kills_left)

    async def _suspend(self):
        await self._sleep_for(self._chance.choice(SPANS), dm=True)
        await self._traffic()

    async def _sleep_for(self, seconds, *, dm=False):
        """As with a shut lid, the wall clock moves on and the monotonic one hardly does."""
        fault = self._note(SUSPEND)
        self._machine.signal(signal.SIGSTOP)
        # The daemon hears nothing of this until it wakes.
        dropping = asyncio.create_task(self._discord.drop_gateway())
        await asyncio.sleep(0.2)
        if dm:
            await self._dm()
        self._pass(seconds)
        fault.after = self._clocks.now()
        self._machine.signal(signal.SIGCONT)
        fault.end()
        await dropping

    # The clock.

    async def _clock_ahead(self):
        await self._wrong_for_a_while(self._chance.choice(SPANS))

    async def _clock_behind(self):
        await self._wrong_for_a_while(-self._chance.choice(SPANS))

    async def _wrong_for_a_while(self, seconds):
        self._set_clock_wrong_by(seconds)
        await self._traffic()
        # Otherwise it stays wrong until the next jump.
        if self._chance.random() < 0.7:
            self._set_clock_wrong_by(0)

    def _set_clock_wrong_by(self, seconds):
        if seconds != self._clocks.error:
            fault = self._note(CLOCK_AHEAD if seconds > self._clocks.error else CLOCK_BACK)
            self._clocks.move(error=seconds)
            fault.after = self._clocks.now()
            fault.end()

    def _pass(self, seconds):
        self._clocks.move(passing=seconds)
        if seconds > 2 * MINUTE:
            self._discord.forget_nonces()

    # The disk.

    async def _full_disk(self, *, restart=False):
        fault = self._note(FULL_DISK)
        # With a little room left, a commit is torn part of the way through.
        room = self._chance.choice([None, self._chance.randrange(200_000)])
        self._machine.fill_disk(room)
        self._discord.is_down = self._chance.random() < 0.2
        await self._traffic()
        if restart:
            await self._restart()
        for _ in range(2):
            await self._sleep_for(self._chance.choice(SPANS[:4]))
            await self._traffic()
        self._discord.is_down = False
        self._machine.free_disk()
        fault.end()

    async def _restart_on_a_full_disk(self):
        await self._full_disk(restart=True)

    # Discord, and the chat.

    async def _outage(self):
        self._ledger.tally["Discord outages"] += 1
        self._discord.is_down = self._discord.gateway_is_down = True
        await self._discord.drop_gateway()
        await self._traffic()
        self._discord.is_down = self._discord.gateway_is_down = False

    async def _dropped_gateway(self):
        self._ledger.tally["Discord gateway drops and bursts of errors"] += 1
        status = self._chance.choice([429, 500, 502, None])
        self._discord.fail("/messages$", status, self._chance.randint(1, 2))
        await self._discord.drop_gateway()
        await self._traffic()

    async def _lost_answer(self):
        self._discord.mishaps.append(LOST_ANSWER)
        await self._traffic()

    async def _slow_post(self):
        """With the person silent meanwhile, and the chat shut half of the time."""
        self._person.talk(False)
        self._person.wants_chat = self._chance.random() < 0.5
        await self._dm()
        await self._until(lambda: not audit.unanswered(self._ledger), POST_SECONDS)
        self._discord.mishaps.append(SLOW_POST)
        await self._until(lambda: self._discord.is_stalling, POST_SECONDS)
        await self._dm()
        await self._until(lambda: not self._discord.mishaps, POST_SECONDS)
        await self._until(lambda: not self._discord.is_stalling, 2 * SLOW_SECONDS)
        self._person.talk(True)

    async def _close_or_open_chat(self):
        self._person.wants_chat = not self._person.wants_chat

    # Traffic.

    async def _dm(self):
        if sum(each.channel == "discord" for each in audit.unanswered(self._ledger)) >= DM_BACKLOG:
            return
        _, text = self._person.compose("discord", self._dm_chance, self._clocks.true())
        await self._discord.dm(text)

    async def _traffic(self):
        """A DM, and a turn or two in the terminal."""
        await self._dm()
        posts = self._posts()
        await self._after_turn(self._person.turns + self._chance.randrange(2))
        if self._chance.random() < 0.5 and not self._discord.is_down:
            self._person.talk(False)
            await self._until(lambda: self._posts() > posts, POST_SECONDS)
            self._person.talk(True)

    def _posts(self):
        return sum(each.channel == "discord" for each in self._ledger.deliveries)

    async def _after_turn(self, number):
        if not await self._until(lambda: self._person.turns > number):
            self._ledger.breaches.append(("errors", "the daemon stopped answering"))

    async def _until(self, condition, seconds=PATIENCE_SECONDS):
        """Whether it came to hold. The audit says what is missing, so a wait needn't."""
        deadline = time.monotonic() + seconds
        while not condition():
            if time.monotonic() > deadline or not self._machine.is_running:
                return False
            await asyncio.sleep(0.1)
        return True

    def _note(self, kind):
        now = self._clocks.now()
        self._ledger.faults.append(fault := Fault(kind, self._machine.pid, now, now))
        return fault
