"""Tells systemd how the daemon is doing, by the protocol of sd_notify(3)."""

import os
import socket
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, Self


@dataclass(frozen=True)
class Supervisor:
    # None unless systemd started this process.
    address: str | None

    @classmethod
    def claim(cls) -> Self:
        """The variable is taken out of the environment, since it is for this process alone."""
        return cls(os.environ.pop("NOTIFY_SOCKET", None) or None)

    @property
    def is_there(self) -> bool:
        return self.address is not None

    def tell(self, news: Literal["READY", "WATCHDOG", "STOPPING"]) -> None:
        if self.address is None:
            return
        # A leading "@" stands for the abstract namespace.
        address = "\0" + self.address[1:] if self.address.startswith("@") else self.address
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
            line.sendto(f"{news}=1".encode(), socket.MSG_DONTWAIT, address)
