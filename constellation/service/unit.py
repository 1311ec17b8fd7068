"""The user unit for one home: its name, its place and its text."""

import os
import sys
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path

from constellation.home import Home

_TEMPLATE = """\
[Unit]
Description=Pattern, a companion for adults with ADHD
# However often it fails, it is started again: reminders depend on it.
StartLimitIntervalSec=0

[Service]
Type=notify
{start}
ExecReload=/usr/bin/env kill -HUP $MAINPID
{environment}
Restart=on-failure
RestartSec=5
# An upgrade may have a large database to migrate.
TimeoutStartSec=300
# Pattern reports after each run of its scheduler, which is every 20 seconds at the least.
WatchdogSec=120
# The default, SIGABRT, would write what is in memory to a core file.
WatchdogSignal=SIGKILL
# Only Pattern gets the first signal, so that it can finish a turn and stop its own children.
KillMode=mixed

# These need no privileges. The options that hide or protect folders need user namespaces, and
# where those are switched off the service would not start.
UMask=0077
NoNewPrivileges=yes
LockPersonality=yes
RestrictRealtime=yes
RestrictSUIDSGID=yes
RestrictAddressFamilies=AF_UNIX AF_INET AF_INET6 AF_NETLINK
SystemCallArchitectures=native

[Install]
WantedBy=default.target
"""

# What decides where the files, the models and the programs are, and how times are read.
_CARRIED = (
    "PATH XDG_CONFIG_HOME XDG_DATA_HOME XDG_CACHE_HOME HF_HOME TZ LANG LC_ALL LC_TIME".split()
)
_SECRET = ("_KEY", "_TOKEN")


def name(home: Home) -> str:
    """Each home but the usual one has a unit of its own."""
    if not home.is_one_folder:
        return "pattern.service"
    return f"pattern-{zlib.crc32(os.fsencode(home.data_folder)):08x}.service"


def path(home: Home) -> Path:
    config = os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config"
    return Path(config) / "systemd" / "user" / name(home)


def text_for(home: Home) -> str:
    """The unit that runs this copy of Pattern, as the present shell would."""
    environment = {
        variable: value
        for variable, value in sorted(os.environ.items())
        if value and (variable in _CARRIED or variable.startswith("PATTERN_"))
        if not variable.endswith(_SECRET)
    }
    if home.is_one_folder:
        environment["PATTERN_HOME"] = str(home.data_folder)
    return render(_this_copy(), {k: _literal(v) for k, v in environment.items()})


def render(command: Sequence[str], environment: Mapping[str, str]) -> str:
    """The values of `environment` may use systemd's specifiers, such as %h."""
    lines = [f"Environment={_quoted(f'{k}={v}')}" for k, v in environment.items()]
    return _TEMPLATE.format(start=_start_line(command), environment="\n".join(lines))


def runs_this_copy(home: Home) -> bool:
    try:
        return _start_line(_this_copy()) in path(home).read_text(errors="replace").splitlines()
    except OSError:
        return False


def secrets_left_behind() -> list[str]:
    """The keys in this shell that the service won't have, since a unit is no place for one."""
    providers = ("ANTHROPIC", "OPENAI", "OPENROUTER", "GOOGLE", "GEMINI", "PATTERN")
    return sorted(v for v in os.environ if v.startswith(providers) and v.endswith(_SECRET))


def _this_copy() -> list[str]:
    script = Path(sys.executable).with_name("pattern")
    command = [str(script)] if script.exists() else [sys.executable, "-P", "-m", "constellation"]
    # systemd refuses a program whose own path has a quote or a backslash, but not an argument.
    return ["/usr/bin/env", *command] if set(command[0]) & set("\"'\\$") else command


def _start_line(command: Sequence[str]) -> str:
    words = (_quoted(_literal(word).replace("$", "$$")) for word in (*command, "daemon"))
    return f"ExecStart={' '.join(words)}"


def _literal(value: str) -> str:
    return value.replace("%", "%%")


def _quoted(word: str) -> str:
    if word.isprintable() and not set(word) & set(" \"'\\;"):
        return word
    escaped = "".join(
        c if c.isprintable() and c not in '"\\' else "".join(f"\\x{b:02x}" for b in os.fsencode(c))
        for c in word
    )
    return f'"{escaped}"'
