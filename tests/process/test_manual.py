"""The manual's shell examples, run by a real shell as they are written."""

import json
import re
import shlex
import shutil
import subprocess

from tests.docs.manual import ROOT, USERS_PAGES, blocks

# tests/docs/test_commands.py still checks that these commands and their options exist.
NOT_RUN = {
    r"pattern setup": "asks for a key: see test_models.py and test_discord.py",
    r"pattern service|loginctl": "would change the developer's systemd: see test_service.py",
    r"^scripts/|\.venv/|^pipx ": "sets up, trains or measures, which takes minutes",
    r"tmux\.conf|zshrc|config\.fish": "is for a program that may not be installed",
}
FILES = {
    "todo.txt": "renew the permit\n",
    "Inbox.csv": "Task,Due\npost the form,2099-03-05\n",
    "contacts.vcf": "BEGIN:VCARD\nVERSION:3.0\nFN:Sam Lee\nBDAY:1990-03-14\nEND:VCARD\n",
    "work.ics": "BEGIN:VCALENDAR\nVERSION:2.0\nEND:VCALENDAR\n",
    "work/acme/cache.py": "def drop(p):\n  try:\n    p.unlink()\n  except OSError:\n    pass\n",
    "main.go": "package main\nfunc f() error {\n if err := g(); err != nil {\n return err\n }\n}\n",
}
# Every Python process of the test writes down what it does with a socket.
WATCHER = """
import os, sys

def watch(event, args):
    if event in ("socket.connect", "socket.bind", "socket.sendto", "socket.getaddrinfo"):
        with open(os.path.expanduser("~/sockets"), "a") as log:
            print(args[0] if event.endswith("info") else args[0].family.name, file=log)

sys.addaudithook(watch)
"""


def test_every_shell_example_runs_and_none_uses_the_network(pattern):
    shim = f'#!/bin/sh\nexec {shlex.join(pattern.command)} "$@"\n'
    pattern.env["PYTHONPATH"] += f":{pattern.cwd / 'watcher'}"
    for name, text in (FILES | {"bin/pattern": shim, "watcher/sitecustomize.py": WATCHER}).items():
        (pattern.cwd / name).parent.mkdir(parents=True, exist_ok=True)
        (pattern.cwd / name).write_text(text)
    (pattern.cwd / "bin/pattern").chmod(0o700)
    pattern.start_daemon()
    pattern.say("remind me every day at 8pm to feed the cat")
    lines = "".join(block for page in USERS_PAGES for block in blocks(page, "sh")).splitlines()
    for line in lines:
        if re.search("|".join(NOT_RUN), line):
            continue
        # There is no terminal here to ask on.
        line += " --yes" * bool(re.fullmatch(r"pattern import \S+", line))
        answer = f"{pattern.cwd / 'work.ics'}\n" if "calendar add" in line else ""
        done = subprocess.run(
            [shutil.which("bash"), "-o", "pipefail", "-c", line],
            input=answer,
            env=pattern.env,
            cwd=pattern.cwd,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert done.returncode == 0, (line, done.stderr)
    assert [task["title"] for task in pattern.json("tasks")["tasks"]] == ["post the form"]
    for name in ("python_patterns.py", "patterns/go_patterns.py", "reminders.ics", "week.html"):
        assert (pattern.cwd / name).stat().st_size
    assert set((pattern.cwd / "sockets").read_text().split()) == {"AF_UNIX"}
    # What docs/privacy.md says of other users.
    kept = [pattern.home.data_folder, *pattern.home.data_folder.rglob("*")]
    assert [path for path in kept if path.stat().st_mode & 0o077] == []


def test_the_entry_for_an_mcp_client_names_the_server(pattern):
    [entry] = blocks(ROOT / "docs/mcp.md", "json")
    server = json.loads(entry)["mcpServers"]["pattern"]
    assert server["command"] == "pattern"
    assert "over MCP on stdio" in " ".join(pattern.run(*server["args"], "-h").stdout.split())


def test_the_example_script_plays(pattern):
    [script] = blocks(ROOT / "docs/simulate.md", "json")
    played = pattern.run("simulate", "-", "--json", input=script).stdout.splitlines()
    reply, late, listed = map(json.loads, played)
    assert reply["actions"][0]["result"]["due"].startswith("2027-03-02T15:00")
    assert late["kind"] == "reminder" and late["at"].startswith("2027-03-02T17:10")
    assert "reminders" in listed["result"]
