"""How long `pattern generate` takes, by default on Python's standard library.

python benchmarks/code_patterns.py [LANGUAGE FOLDER]
"""

import resource
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path


def main(language: str = "python", source: str = sysconfig.get_path("stdlib")) -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [str(Path(sys.executable).with_name("pattern")), "generate"]
        options = ["--language", language, "--source", source, "--output", f"{folder}/library.py"]
        start = time.perf_counter()
        subprocess.run([*command, *options], check=True)
        elapsed = time.perf_counter() - start
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{elapsed:.1f} s elapsed, {used.ru_utime + used.ru_stime:.1f} CPU-seconds")


if __name__ == "__main__":
    main(*sys.argv[1:])
