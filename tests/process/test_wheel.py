"""The wheel, installed away from the checkout."""

import subprocess
import sys
import sysconfig
import venv
from pathlib import Path


def pip(*args):
    quiet = ["--quiet", "--disable-pip-version-check"]
    subprocess.run([sys.executable, "-m", "pip", *quiet, *args], check=True)


def test_the_wheel_works_beside_someone_elses_tools_package(pattern, install, tmp_path):
    pip("wheel", "--no-deps", "--wheel-dir", tmp_path, install)
    [wheel] = tmp_path.glob("*.whl")
    environment = tmp_path / "environment"
    venv.create(environment, symlinks=True)
    pip("--python", environment / "bin" / "python", "install", "--no-deps", "--no-index", wheel)
    # The dependencies are borrowed. A folder added this way doesn't bring the editable install.
    [packages] = environment.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    for name in ("tools", "memory", "agents", "constellation"):
        decoy = Path(pattern.cwd, name, "__init__.py")
        decoy.parent.mkdir()
        decoy.write_text("raise SystemExit('the decoy was imported')")
    pattern.command = [environment / "bin" / "pattern"]
    del pattern.env["PYTHONPATH"]
    pattern.env["PATTERN_HOME"] = "home"

    chat = pattern.start()
    chat.type("remind me to stretch in 2 seconds\n")
    chat.expect("(?i)stretch.*\n")
    pattern.kill_daemon()
    chat.expect("(?i)stretch")
    assert chat.ended() == 0
