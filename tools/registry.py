"""Finds the features: every folder under `tools`, by its conventional file names."""

from functools import cache
from importlib import import_module
from pathlib import Path

_MODULES = ("tables", "operations", "watches", "reading", "facts", "searching", "jobs")


@cache
def load_features() -> tuple[Path, ...]:
    """Import every feature, so that all it defines is registered, and give their folders."""
    folders = sorted(path.parent for path in Path(__file__).parent.glob("*/__init__.py"))
    for folder in folders:
        for module in _MODULES:
            if (folder / f"{module}.py").exists() or (folder / module / "__init__.py").exists():
                import_module(f"tools.{folder.name}.{module}")
    return tuple(folders)
