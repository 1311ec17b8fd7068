import fcntl
import os

import pytest

from constellation import lock
from constellation.home import Home


def test_a_home_has_one_owner_at_a_time(tmp_path):
    home = Home.at(tmp_path)
    with lock.try_to_own(home):
        assert lock.try_to_own(home) is None
        assert not lock.daemon_exists(home)
    lock.try_to_own(home).close()


def test_a_daemon_is_known_only_while_it_holds_the_lock(tmp_path):
    home = Home.at(tmp_path)
    with lock.claim_daemon(home):
        assert lock.daemon_pid(home) == os.getpid()
        with pytest.raises(lock.AlreadyRunning):
            lock.claim_daemon(home)
    assert lock.daemon_pid(home) is None


def test_a_client_looking_for_a_daemon_is_not_taken_for_one(tmp_path, monkeypatch):
    home = Home.at(tmp_path)
    with home.daemon_lock_file.open("wb") as looking:
        fcntl.flock(looking, fcntl.LOCK_SH)
        monkeypatch.setattr(lock.time, "sleep", lambda _: looking.close())
        lock.claim_daemon(home).close()
