"""How long importing, backing up, exporting and restoring take. Usage: data.py [TASKS]"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def main() -> None:
    tasks = int(sys.argv[1]) if len(sys.argv) > 1 else 5000
    with tempfile.TemporaryDirectory() as folder:

        def timed(name: str, home: str, *args: str) -> None:
            variables = {"PATTERN_HOME": f"{folder}/{home}", "PATTERN_EMBEDDER": "off"}
            command = [sys.executable, "-P", "-m", "constellation", *args]
            start = time.perf_counter()
            subprocess.run(
                command, env=os.environ | variables, cwd=folder, check=True, capture_output=True
            )
            print(f"{name}: {time.perf_counter() - start:.1f} s")

        rows = (f"Job {n},{2040 + n % 9}-{n % 12 + 1:02}-{n % 28 + 1:02}\n" for n in range(tasks))
        Path(folder, "list.csv").write_text("Task,Due\n" + "".join(rows))
        timed("making a home", "old", "tasks")
        timed(f"import of {tasks} tasks", "old", "import", "list.csv", "--yes")
        timed("backup", "old", "backup")
        timed("restore", "old", "restore", "--yes")
        timed("export", "old", "export", "all.json")
        timed("import of that export", "new", "import", "all.json")


if __name__ == "__main__":
    main()
