"""Feeds a reader odd inputs, and long ones, and gives what went wrong."""

import gc
import random
import time
import traceback
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.properties import samples
from tests.properties.mutations import long_run
from tests.properties.readers import is_refusal
from tests.properties.rig import Rig

# Four times the text costs four times as much if all is well, and sixteen if it is quadratic.
STEEP = 9
# Less CPU time than this, for the longest input, is no trouble however it grows.
NOTICEABLE_SECONDS = 0.5


@dataclass(frozen=True)
class Fault:
    what: str
    input: str | bytes


@contextmanager
def home_in_use(**options):
    with closing(Rig(**options)) as rig:
        for message in samples.FIRST_MESSAGES:
            rig.run(rig.simulation.say(message))
        yield rig


def crashes(reader, rig, seed, count):
    """Each input that ended in anything but a result or a refusal in words."""
    rng, examples = random.Random(seed), reader.samples(rig)
    for _ in range(count):
        given = reader.input(rng, examples)
        if what := _crash(reader, rig, given):
            yield Fault(what, given)


def slowdowns(reader, rig, seed, count):
    """Each long input whose cost grows faster than its length, or that crashes."""
    rng, examples = random.Random(seed), reader.samples(rig)
    for _ in range(count if reader.longest else 0):
        stretched, before = long_run(rng, examples), None
        # From short to long, so that a bad one is caught while it is still cheap.
        for size in (reader.longest // shrink for shrink in (64, 16, 4, 1)):
            given = stretched(size).encode() if reader.is_file else stretched(size)
            what, cost = _timed(reader, rig, given)
            if before and cost > max(NOTICEABLE_SECONDS, STEEP * before):
                what = f"{cost:.1f} s for {size:,} characters, {before:.2f} s for a quarter of them"
            if what:
                yield Fault(what, given)
                break
            before = cost


def _timed(reader, rig, given):
    # A full collection takes as long as the whole process is large, whichever input it falls on.
    gc.disable()
    try:
        started = time.process_time()
        return _crash(reader, rig, given), time.process_time() - started
    finally:
        gc.enable()


def _crash(reader, rig, given):
    try:
        reader.read(rig, given)
    except (KeyboardInterrupt, SystemExit):
        raise
    # A panic in a library that is written in Rust is no `Exception`.
    except BaseException as error:
        if not is_refusal(error):
            return f"{type(error).__name__} at {_own_line(error)}: {ascii(str(error))[:120]}"
    return None


def _own_line(error):
    frames = traceback.extract_tb(error.__traceback__)
    own = [
        f for f in frames if f.filename.startswith(str(samples.ROOT)) and ".venv" not in f.filename
    ]
    return f"{Path(own[-1].filename).relative_to(samples.ROOT)}:{own[-1].lineno}"
