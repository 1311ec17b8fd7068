import logging
from pathlib import Path

import pytest
import structlog

from constellation import logs


@pytest.fixture(autouse=True)
def restore_logging(monkeypatch):
    before = structlog.get_config()
    monkeypatch.setattr(logging.root, "handlers", [])
    yield
    structlog.configure(**before)
    logging.captureWarnings(False)


def test_an_exception_is_logged_by_type_and_place_only(tmp_path):
    logs.configure_logs("info", tmp_path / "log")
    try:
        raise ValueError("my secret")
    except ValueError as error:
        structlog.get_logger().exception("turn_failed", text="my secret", why=error)
        logging.getLogger("sqlalchemy").exception("with %s", "my secret")
    written = (tmp_path / "log").read_text()
    assert written.count("error=ValueError where=test_logs.py:") == 2
    assert "secret" not in written
    assert (tmp_path / "log").stat().st_mode & 0o077 == 0


def test_logs_stay_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(logs, "MAX_LOG_BYTES", 1000)
    logs.configure_logs("info", tmp_path / "log")
    for _ in range(200):
        structlog.get_logger().info("tick")
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) < 2200


def test_a_full_disk_costs_only_the_line(capsys):
    logs.configure_logs("info", Path("/dev/full"))
    structlog.get_logger().error("lost")
    assert capsys.readouterr() == ("", "")


def test_by_default_only_warnings_show_on_standard_error(capsys):
    logs.configure_logs()
    structlog.get_logger().info("quiet")
    structlog.get_logger().warning("loud")
    out, err = capsys.readouterr()
    assert not out and "loud" in err and "quiet" not in err
