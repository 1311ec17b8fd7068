"""Settings for a whole process, which make one that runs Pattern start sooner and hold less.

Only Pattern's own commands use these. A program that hosts Pattern keeps its own.
"""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

# New objects between collections. At Python's 700, importing a model's client walks every class
# and function several times over, though none will ever be freed.
YOUNG_OBJECTS = 50_000


@contextmanager
def whole_process() -> Iterator[None]:
    """Around all that a command does."""
    gc.set_threshold(YOUNG_OBJECTS)
    try:
        yield
    finally:
        # Otherwise Python takes every class apart as it exits, while the person waits.
        gc.freeze()


def before_loading() -> None:
    """Call this ahead of importing the runtime."""
    # The matrices are small, and a thread for each core would spin after every one.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if "rich" not in sys.modules:
        # structlog loads all of rich if it can, for a kind of traceback that no log here has.
        sys.modules["rich"] = None  # type: ignore[assignment]
        try:
            import_module("structlog")
        finally:
            del sys.modules["rich"]


@contextmanager
def loading() -> Iterator[None]:
    """What is made inside stays for good, so no collection need ever walk it."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def give_back_memory() -> None:
    """glibc keeps what is freed until it is asked for it. Other systems need no asking."""
    import ctypes

    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
