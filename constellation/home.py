"""Where one person's files live. Cheap to import, since every client command needs it."""

import os
import stat
from dataclasses import dataclass
from pathlib import Path

from memory.errors import PatternError

PRIVATE_FOLDER = 0o700
PRIVATE_FILE = 0o600
PRIVATE_UMASK = 0o077


@dataclass(frozen=True)
class Home:
    """The folders of one person. Under `PATTERN_HOME`, both are that one folder."""

    config_folder: Path
    # The lock and the socket sit beside the database that they guard. A runtime folder would
    # differ between a desktop, ssh and cron, and is wiped at logout.
    data_folder: Path

    @classmethod
    def find(cls) -> "Home":
        """The home that `PATTERN_HOME` names, or else the platform's usual folders."""
        if folder := os.environ.get("PATTERN_HOME"):
            return cls.at(folder)
        import platformdirs

        return cls(platformdirs.user_config_path("pattern"), platformdirs.user_data_path("pattern"))

    @classmethod
    def at(cls, folder: str | os.PathLike[str]) -> "Home":
        # Path.expanduser raises on an unknown "~name", which is a legal name for a folder.
        path = Path(os.path.expanduser(folder)).absolute()  # noqa: PTH111
        return cls(path, path)

    @property
    def config_file(self) -> Path:
        return self.config_folder / "config.toml"

    @property
    def is_one_folder(self) -> bool:
        return self.config_folder == self.data_folder

    @property
    def last_good_config(self) -> Path:
        return self.data_folder / "config.last-good"

    @property
    def keys_file(self) -> Path:
        return self.config_folder / "keys.json"

    @property
    def database(self) -> Path:
        return self.data_folder / "pattern.db"

    @property
    def backups(self) -> Path:
        return self.data_folder / "backups"

    @property
    def drafts(self) -> Path:
        return self.data_folder / "drafts"

    @property
    def log_file(self) -> Path:
        return self.data_folder / "pattern.log"

    @property
    def scratch(self) -> Path:
        """Holds an import or a restore while it is under way."""
        return self.data_folder / "scratch"

    @property
    def traces(self) -> list[Path]:
        """The files and folders, besides the database and its backups, that tell of the person."""
        logs = [self.log_file, self.log_file.with_name(f"{self.log_file.name}.1")]
        return [self.drafts, self.scratch, self.last_good_config, *logs]

    @property
    def socket(self) -> Path:
        return self.data_folder / "daemon.sock"

    @property
    def lock_file(self) -> Path:
        return self.data_folder / "owner.lock"

    @property
    def daemon_lock_file(self) -> Path:
        return self.data_folder / "daemon.lock"

    def create(self) -> None:
        """Make whichever folders are missing, for this user's eyes only."""
        for folder in (self.config_folder, self.data_folder, self.backups):
            try:
                _make_private(folder)
            except (FileExistsError, NotADirectoryError) as error:
                raise PatternError(
                    f"Pattern needs a folder at {folder}, but a file is in the way."
                ) from error
            except OSError as error:
                raise PatternError(
                    f"Pattern can't make its folder {folder} ({error.strerror})."
                ) from error


def _make_private(folder: Path) -> None:
    folder.mkdir(mode=PRIVATE_FOLDER, parents=True, exist_ok=True)
    found = folder.stat()
    mode = stat.S_IMODE(found.st_mode)
    if mode & ~PRIVATE_FOLDER and found.st_uid == os.getuid():
        # A folder that holds other things may be shared on purpose. Pattern's own files in it
        # are private one by one.
        is_only_ours = all(entry.name == "config.toml" for entry in folder.iterdir())
        if is_only_ours:
            folder.chmod(mode & PRIVATE_FOLDER)
