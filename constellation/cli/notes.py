"""What one-shot commands add on standard error, so that no reminder waits unnoticed."""

from datetime import UTC, datetime

from constellation.channels.terminal.status_line import count_due
from constellation.channels.terminal.text import print_note
from constellation.one_shot import Outcome

NOT_RUNNING = "Pattern isn't running, so nothing will ring until you start it with `pattern`."


def waiting_sentence(count: int) -> str:
    if count == 1:
        return "A reminder is waiting; `pattern` shows it."
    return f"{count} reminders are waiting; `pattern` shows them."


def mention_waiting(outcome: Outcome) -> None:
    if not (status := outcome.status):
        return
    if status.settings_fault:
        print_note(status.settings_fault)
    count = status.waiting
    if not outcome.has_daemon:
        count += count_due(status, datetime.now(UTC))
    if count:
        print_note(waiting_sentence(count))
