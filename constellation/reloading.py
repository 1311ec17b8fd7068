"""Notices a change to the settings, and keeps the last ones that worked."""

import contextlib

from constellation import keys
from constellation.config import ConfigError, Settings, load_settings
from constellation.home import Home
from tools.saving import write_whole

KEEPING = "I'm keeping your earlier settings"


class SettingsInForce:
    def __init__(self, home: Home, *, is_unattended: bool) -> None:
        """With nobody there to read a refusal, it starts on the last file that worked."""
        self._home = home
        self._seen = self._look()
        # What is wrong with the files as they were last read.
        self.fault: ConfigError | None = None
        try:
            self.settings = self._load()
        except ConfigError as fault:
            if not (is_unattended and home.last_good_config.exists()):
                raise
            self.settings, self.fault = load_settings(home, home.last_good_config), fault

    def refusal(self) -> str | None:
        if self.fault is None:
            return None
        return f"{KEEPING}, since the new ones have a fault. {self.fault}"

    def are_stale(self) -> bool:
        """Cheap enough to ask before every request."""
        return self._look() != self._seen

    def refresh(self) -> bool:
        """Read the files again. False if they are bad, which leaves the settings as they were."""
        self._seen = self._look()
        try:
            self.settings, self.fault = self._load(), None
        except ConfigError as fault:
            self.fault = fault
        return self.fault is None

    def _load(self) -> Settings:
        settings = load_settings(self._home)
        keys.stored(self._home)
        with contextlib.suppress(OSError):
            self._keep_a_copy()
        return settings

    def _keep_a_copy(self) -> None:
        config, copy = self._home.config_file, self._home.last_good_config
        good = config.read_bytes() if config.exists() else b""
        if not copy.exists() or copy.read_bytes() != good:
            write_whole(copy, good)

    def _look(self) -> list[tuple[int, int, int] | None]:
        marks: list[tuple[int, int, int] | None] = []
        for path in (self._home.config_file, self._home.keys_file):
            try:
                found = path.stat()
                marks.append((found.st_ino, found.st_mtime_ns, found.st_size))
            except OSError:
                marks.append(None)
        return marks
