"""`pattern doctor`."""

import json
import os
import sys
from dataclasses import asdict
from datetime import UTC, datetime

import click

from constellation.channels.terminal.text import printable
from constellation.home import Home
from tools.commands import json_option

_COLOURS = {"ok": "green", "warning": "yellow", "broken": "red"}


@click.command()
@json_option
def doctor(as_json: bool) -> None:
    """Check every part, and say how to mend what is wrong.

    Exits with 1 if anything is broken.
    """
    from constellation.doctor.examination import examine
    from constellation.logs import configure_logs

    # The findings say it all, in better words.
    configure_logs("critical")
    findings = []
    for finding in examine(Home.find(), datetime.now(UTC)):
        findings.append(finding)
        if not as_json:
            state = click.style(f"{finding.state:8}", fg=_COLOURS[finding.state])
            mend = f"\n{'':21}Run: {finding.command}" if finding.command else ""
            line = f"{state} {finding.part:11} {printable(finding.words + mend)}"
            click.echo(line, color=False if os.environ.get("NO_COLOR") else None)
    if as_json:
        click.echo(json.dumps({"checks": [asdict(finding) for finding in findings]}))
    sys.exit(1 if any(finding.state == "broken" for finding in findings) else 0)
