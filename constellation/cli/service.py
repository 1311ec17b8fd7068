"""`pattern service`: keeps the daemon running with systemd."""

import json
import os
import shutil
import sys
from dataclasses import asdict

import click

from constellation.channels.terminal.text import print_note
from constellation.home import Home
from constellation.service import systemctl, unit
from memory.errors import PatternError
from tools.commands import json_option

LINGER_NOTE = (
    "It runs only while you are logged in. To have it run from boot, and after you log out: "
    "loginctl enable-linger"
)


@click.group()
def service() -> None:
    """Keep Pattern running, as a systemd user service."""


@service.command()
@click.option("--print", "only_print", is_flag=True, help="Print the unit, and install nothing.")
def install(only_print: bool) -> None:
    """Install the service, and start it."""
    home = Home.find()
    if only_print:
        click.echo(unit.text_for(home), nl=False)
        return
    from constellation.config import load_settings

    # A daemon that works is not given up for one that would refuse its settings.
    load_settings(home)
    systemctl.install(home)
    click.echo(f"Pattern is running as {unit.name(home)}, and starts again by itself.")
    if not systemctl.is_lingering():
        print_note(LINGER_NOTE)
    if left := unit.secrets_left_behind():
        print_note(f"The service can't see {', '.join(left)}; `pattern setup` stores a key for it.")


@service.command()
def uninstall() -> None:
    """Stop the service and remove it. What Pattern keeps is untouched."""
    if systemctl.uninstall(Home.find()):
        click.echo("The service is gone. Your things are kept, and `pattern` starts it by hand.")
    else:
        click.echo("The service wasn't installed.")


@service.command()
@json_option
def status(as_json: bool) -> None:
    """Say whether the service is running. Exits with 0 only if it is."""
    found = systemctl.state(Home.find())
    if as_json:
        click.echo(json.dumps(asdict(found)))
    elif not found.installed:
        click.echo("The service isn't installed; `pattern service install` installs it.")
    elif found.state != "active":
        click.echo(f"{found.unit} is {found.state}; `pattern service logs` may say why.")
    else:
        at_login = "starts by itself" if found.enabled else "won't start by itself"
        click.echo(f"{found.unit} is running (process {found.pid}), and {at_login}.")
        if not found.lingering:
            print_note(LINGER_NOTE)
    sys.exit(0 if found.state == "active" else 1)


@service.command()
@click.option("-n", "--lines", type=click.IntRange(1), default=50, help="How many; 50 if not said.")
@click.option("-f", "--follow", is_flag=True, help="Go on printing, until Ctrl-C.")
def logs(lines: int, follow: bool) -> None:
    """Show the service's log, or without a service Pattern's own. Neither holds your words."""
    home = Home.find()
    if unit.path(home).exists() and shutil.which("journalctl"):
        command = ["journalctl", f"--user-unit={unit.name(home)}", "--no-pager", f"-n{lines}"]
        command += ["-f"] * follow
    elif home.log_file.exists():
        command = ["tail", "-n", str(lines), *["-F"] * follow, str(home.log_file)]
    else:
        raise PatternError("There is no log yet, since Pattern hasn't run.")
    os.execvp(command[0], command)
