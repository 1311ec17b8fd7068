"""What the runtime asks of a channel."""

from typing import Protocol

from constellation.values import Outgoing


class DeliveryFailed(Exception):
    """The channel didn't take the message. Its text says why, and the person may be told it."""


class Undeliverable(DeliveryFailed):
    """The letter's target will never take it, so the outbox doesn't try again."""


class Channel(Protocol):
    """Somewhere the person reads messages and can answer them."""

    @property
    def name(self) -> str: ...

    @property
    def is_open(self) -> bool:
        """Whether anyone could receive a message now."""

    async def send(self, message: Outgoing) -> None:
        """Return only once the message has been shown; otherwise raise `DeliveryFailed`."""


class Bell(Protocol):
    """Something that catches the eye, but can't be answered and doesn't count as delivery."""

    async def ring(self, message: Outgoing) -> None:
        """Show `message.glance` if that is possible. Never raises."""
