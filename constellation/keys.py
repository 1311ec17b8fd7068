"""Keys and tokens, in a private file of their own, so that a config can be shown to others."""

import json

from constellation.config_sections import ConfigError
from constellation.home import Home
from tools.saving import write_whole


def stored(home: Home) -> dict[str, str]:
    """Each key by what it opens, such as "anthropic" or "discord"."""
    path = home.keys_file
    try:
        keys = json.loads(path.read_bytes().strip() or b"{}")
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise ConfigError(f"Pattern can't read {path} ({error.strerror}).") from error
    except (ValueError, RecursionError):
        keys = None
    if not isinstance(keys, dict) or not all(isinstance(key, str) for key in keys.values()):
        raise ConfigError(f"{path} is damaged. Delete it, and run `pattern setup` again.")
    return keys


def store(home: Home, name: str, key: str | None) -> None:
    """None removes the key."""
    keys = {known: kept for known, kept in (stored(home) | {name: key}).items() if kept}
    home.create()
    write_whole(home.keys_file, json.dumps(keys, indent=2) + "\n")
