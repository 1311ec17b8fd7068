"""Gets the peers and the embedder. This is the only part that uses the network."""

import asyncio
import shutil
import subprocess
import sys
from pathlib import Path

from memory.embedders.minilm import MiniLm

NANOBOT = "nanobot-ai==0.3.5"
MEM0 = "mem0ai==2.2.1"
# What mem0's keyword search needs. They bring the libraries of Pattern's embedder with them.
MEM0_EXTRAS = ("spacy==3.8.21", "fastembed==0.10.0", "platformdirs")
SPACY_MODEL = "spacy-model-en_core_web_sm=3.8.0"


def environment(folder: Path, *requirements: str) -> Path:
    """The folder of its programs."""
    record, wanted = folder / "requirements.txt", "\n".join(requirements)
    if not record.exists() or record.read_text() != wanted:
        print(f"Installing {', '.join(requirements)} in {folder}", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin" / "pip", "install", "--quiet", *requirements], check=True)
        record.write_text(wanted)
    return folder / "bin"


def spacy_model(folder: Path) -> Path | None:
    """A folder to import spaCy's English model from. pip can't get it, but conda-forge has it."""
    if not (folder / "en_core_web_sm").is_dir() and shutil.which("micromamba"):
        create = ["micromamba", "create", "--quiet", "--yes", "--no-deps", "--prefix", folder]
        subprocess.run([*create, "--channel", "conda-forge", SPACY_MODEL], check=True)
    return folder if (folder / "en_core_web_sm").is_dir() else None


def embedder() -> str:
    """Its name, once it is in Pattern's cache."""
    return asyncio.run(MiniLm().prepare(download=True))
