"""All that a measured program can reach: a model that answers at once, and a proxy that refuses."""

import os
import threading
from collections import Counter
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

from tests.providers import Provider

REPLY = "That sounds like a lot to carry."


class Loopback:
    def __init__(self) -> None:
        self.model = Provider()
        self.model.script = self._answer
        # While this is set, the model sets a reminder for it, with whatever tool it is offered.
        self.errand: str | None = None
        self.refused: Counter[str] = Counter()
        self._proxy = ThreadingHTTPServer(("127.0.0.1", 0), _Refusal)
        self._proxy.refused = self.refused
        threading.Thread(target=self._proxy.serve_forever, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.model.stop()
        self._proxy.shutdown()
        self._proxy.server_close()

    @property
    def proxies(self) -> dict[str, str]:
        proxy = f"http://127.0.0.1:{self._proxy.server_port}"
        proxies = dict.fromkeys(["http_proxy", "https_proxy", "all_proxy"], proxy)
        proxies["no_proxy"] = "127.0.0.1"
        return proxies | {name.upper(): value for name, value in proxies.items()}

    def variables(self, home: Path) -> dict[str, str]:
        """A whole environment, so that no key or setting of the caller's gets in."""
        home.mkdir(parents=True, exist_ok=True)
        return {
            **self.proxies,
            "PATH": os.defpath,
            "HOME": str(home),
            "TMPDIR": str(home),
            "LANG": "C.UTF-8",
            "TZ": "UTC",
            "DO_NOT_TRACK": "1",
            "HF_HUB_OFFLINE": "1",
            "MEM0_TELEMETRY": "False",
        }

    def _answer(self, body: dict[str, Any]) -> object:
        offered = {tool["function"]["name"] for tool in body.get("tools", [])}
        if not (text := self.errand) or not offered:
            return REPLY
        if "cron" in offered:
            at = datetime.now(UTC) + timedelta(days=2)
            call = Provider.call("cron", action="add", message=text, at=f"{at:%Y-%m-%dT%H:%M:%S}")
        elif "reminder_add" in offered:
            call = Provider.call("reminder_add", text=text, when="in 2 days")
        else:
            return Provider.call("hand_over", agent="flux")
        self.errand = None
        return call


class _Refusal(BaseHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass

    def do_CONNECT(self) -> None:
        self.server.refused[urlsplit(self.path).hostname or self.path] += 1
        self.send_error(403)

    do_GET = do_HEAD = do_POST = do_CONNECT
