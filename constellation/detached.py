"""The daemon as a client starts it. It reports once on standard output, then lets go of it."""

import contextlib
import os
import sys

from constellation import footprint
from constellation.failures import sentence_for
from constellation.home import Home
from constellation.ipc.launch import STARTED
from constellation.lock import AlreadyRunning


def main() -> int:
    # The client waits for its own child only, so this leaves it no zombie to collect.
    if os.fork():
        return 0
    try:
        footprint.before_loading()
        from constellation.daemon import run_daemon

        run_daemon(Home.find(), on_ready=lambda: _report(STARTED))
    except AlreadyRunning:
        _report(STARTED)
    except Exception as error:
        _report(sentence_for(error))
        return 1
    return 0


def _report(line: str) -> None:
    # The client may have been interrupted meanwhile, which is no reason to stop.
    with contextlib.suppress(OSError):
        os.write(sys.stdout.fileno(), line.encode(errors="replace"))
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, sys.stdout.fileno())
    os.close(nowhere)


if __name__ == "__main__":
    with footprint.whole_process():
        sys.exit(main())
