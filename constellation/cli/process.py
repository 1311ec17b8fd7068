"""`pattern daemon`, `pattern status` and `pattern stop`."""

import json
import sys
from datetime import UTC, datetime

import click

from constellation import footprint, lock
from constellation.channels.terminal.status_line import countdown, distance, inert, status_line
from constellation.channels.terminal.text import print_note, printable
from constellation.cli.notes import NOT_RUNNING, waiting_sentence
from constellation.home import Home
from constellation.ipc import launch, wire
from constellation.ipc.client import Client, NotAnswering
from constellation.values import Status
from memory.errors import PatternError

# A shell prompt can't be kept waiting.
LINE_PATIENCE_SECONDS = 1.0
# Leaves room for the rest of a prompt or a status bar.
LINE_COLUMNS = 60


@click.command()
def daemon() -> None:
    """Run Pattern in the foreground, until it is stopped."""
    footprint.before_loading()
    from constellation.daemon import run_daemon

    run_daemon(Home.find(), on_ready=lambda: print_note("Pattern is running; Ctrl-C stops it."))


@click.command()
@click.option("--line", is_flag=True, help="Print one short line, for a shell prompt or tmux.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def status(line: bool, as_json: bool) -> None:
    """Say whether Pattern is running, and what's next.

    Exits with 0 only if it answers.
    """
    if line and as_json:
        raise click.UsageError("Choose one of --line and --json.")
    show = _show_line if line else _show_json if as_json else _show_in_full
    if not show(Home.find()):
        sys.exit(1)


@click.command()
def stop() -> None:
    """Stop Pattern, which pauses reminders."""
    if launch.stop(Home.find()):
        click.echo("Pattern has stopped. Reminders are kept, and ring once it runs again.")
    else:
        click.echo("Pattern wasn't running.")


def _show_line(home: Home) -> bool:
    """Prints one line whatever happens, and never takes the time to replace an older daemon."""
    try:
        if not (client := Client.connect(home, LINE_PATIENCE_SECONDS)):
            click.echo("Pattern is off")
            return False
        with client:
            try:
                state = client.status(LINE_PATIENCE_SECONDS)
            except NotAnswering:
                click.echo("Pattern is busy")
                return True
        click.echo(inert(status_line(state, datetime.now(UTC), LINE_COLUMNS)))
    except PatternError:
        click.echo("Pattern isn't answering")
        return False
    return True


def _show_json(home: Home) -> bool:
    report: wire.Json = {"running": False}
    try:
        if found := _ask(home):
            hello, state = found
            report = {"running": True, "pid": hello.pid, "version": hello.build.version}
            report |= vars(state)
            del report["settings_fault"]
    finally:
        click.echo(json.dumps(report, default=wire.as_json))
    return bool(report["running"])


def _show_in_full(home: Home) -> bool:
    if not (found := _ask(home)):
        click.echo("Pattern isn't ready yet." if lock.daemon_exists(home) else NOT_RUNNING)
        return False
    hello, state = found
    now = datetime.now(UTC)
    lines = [f"Pattern {hello.build.version} is running (process {hello.pid}), in {state.zone}."]
    lines += [f"{timer.text}: {countdown(timer.due, now)} left" for timer in state.timers]
    if state.next:
        lines.append(f"Next: {state.next.text}, {distance(state.next.due, now)}")
    if state.waiting:
        lines.append(waiting_sentence(state.waiting))
    if state.settings_fault:
        lines.append(state.settings_fault)
    click.echo(printable("\n".join(lines)))
    return True


def _ask(home: Home) -> tuple[wire.Hello, Status] | None:
    if not (client := launch.connect(home)):
        return None
    with client:
        return client.daemon, client.status()
