"""How long a turn takes inside the runtime, from the message arriving to its reply.

Usage: python benchmarks/turn.py

It runs as the daemon does, with the scheduler, the embedder and durable commits to a real file,
for someone with a long list and many reminders.
"""

import asyncio
import statistics
import tempfile
import time
from datetime import UTC, datetime, timedelta

from constellation.config import Settings
from constellation.home import Home
from constellation.logs import configure_logs
from constellation.runtime import Runtime
from constellation.values import Inbound
from memory.clock import SimulatedClock

TASKS = 100
REMINDERS = 50
ROUNDS = 40
# The tick and the embedding that follow a message finish before anyone could type the next.
PAUSE_SECONDS = 0.05
MESSAGES = [
    "ugh. anyway can you remind me tomorrow at 2 to post parcel p{n}",
    "actually make it 4",
    "cancel the parcel p{n} reminder",
    "ok so i need to email client c{n}, buy part q{n} and ring garage g{n} tomorrow at 10",
    "undo",
    "add wash jumper j{n} to my list",
    "done with the jumper j{n} thing",
    "remember that locker l{n} is by the door",
    "where is locker l{n}?",
    "whats on today",
    "what now?",
    "plan my afternoon",
    "timer 10 min",
    "stop the timer",
    "the weather has been odd this week and i am not sure what to make of it",
]


async def measure(home):
    clock = SimulatedClock(datetime(2027, 3, 2, 9, tzinfo=UTC))
    seconds = {message: [] for message in MESSAGES}
    settings = Settings(zone="Europe/London")
    async with Runtime.open(home, settings, clock) as runtime, runtime.running():
        for n in range(TASKS):
            await runtime.call("task.add", {"title": f"sort out drawer d{n}"})
        for n in range(REMINDERS):
            await runtime.call(
                "reminder.add", {"text": f"water plant w{n}", "when": "daily at 8pm"}
            )
        for n in range(ROUNDS + 1):
            for index, message in enumerate(MESSAGES):
                clock.instant += timedelta(seconds=5)
                inbound = Inbound("benchmark", f"{n}.{index}", message.format(n=n), clock.now())
                began = time.perf_counter()

                async def answer(_reply, began=began, into=seconds[message]):
                    into.append(time.perf_counter() - began)

                await runtime.hear(inbound, answer)
                await asyncio.sleep(PAUSE_SECONDS)
    # The first round loads the phrases and fills the caches, as the daemon's first minute does.
    return {message: times[1:] for message, times in seconds.items()}


def main():
    configure_logs()
    with tempfile.TemporaryDirectory() as folder:
        home = Home.at(folder)
        home.create()
        seconds = asyncio.run(measure(home))
    for message, times in seconds.items():
        print(f"{statistics.median(times) * 1000:6.1f} ms  {message[:60]}")
    every = [each * 1000 for times in seconds.values() for each in times]
    p95 = statistics.quantiles(every, n=20)[-1]
    print(f"{len(every)} turns: median {statistics.median(every):.1f} ms, p95 {p95:.1f} ms")


if __name__ == "__main__":
    main()
