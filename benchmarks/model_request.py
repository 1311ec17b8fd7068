"""How many bytes each agent's request to a model takes, when new and after a long history.

Usage: python -m benchmarks.model_request [MESSAGES]

It counts the bodies that the real OpenAI client sends to a scripted server on loopback. The long
history has 10,000 messages unless told otherwise, and every memory block is full.
"""

import asyncio
import sys
import tempfile
from datetime import UTC, datetime, timedelta

from agents.model.settings import ModelSettings
from agents.personas import personas
from constellation.config import Settings
from constellation.home import Home
from constellation.logs import configure_logs
from constellation.simulate.simulation import Simulation
from memory import messages
from tests.providers import Provider

SAID = "the week has been odd, and the report for the allotment committee is on my mind"
BLOCKS = {"current_state": 200, "active_context": 400, "bond_evolution": 600}


async def fill(simulation, count):
    def history(ctx):
        for n in range(count):
            at = ctx.now - timedelta(minutes=20 * (count - n))
            speaker, standing = ("flux", "aside") if n % 2 else (messages.PERSON, "told")
            messages.record(ctx.session, speaker, f"{n}: {SAID}", at, standing=standing)

    await simulation.runtime.transactions.run(history)
    for label, size in BLOCKS.items():
        await simulation.call("block.write", {"label": label, "text": (SAID * 30)[:size]})
    for n in range(4):
        await simulation.call("block.create", {"label": f"b{n}", "text": (SAID * 30)[:2000]})
    await simulation.advance(simulation.clock.now())


async def measure(home, provider, count):
    settings = Settings(embedder="off", sections={"model": ModelSettings(**provider.openai)})
    start = datetime(2027, 3, 2, 9, tzinfo=UTC)
    async with Simulation(home, settings, start, lambda _: None) as simulation:
        for label in ("new", f"after {count:,} messages"):
            sizes = {}
            for name in personas():
                first = len(provider.sizes)
                await simulation.say(f"@{name} {SAID}")
                sizes[name] = provider.sizes[first]
            print(f"{label}: " + ", ".join(f"{name} {size:,}" for name, size in sizes.items()))
            if label == "new":
                await fill(simulation, count)


def main():
    configure_logs()
    provider = Provider()
    provider.script = lambda _: "That sounds like a lot to carry."
    with tempfile.TemporaryDirectory() as folder:
        home = Home.at(folder)
        home.create()
        asyncio.run(measure(home, provider, int(sys.argv[1]) if sys.argv[1:] else 10_000))
    provider.stop()


if __name__ == "__main__":
    main()
