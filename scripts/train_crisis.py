"""Rebuilds the crisis classifiers from agents/safety/examples/ and every examples.toml.

Usage: .venv/bin/python scripts/train_crisis.py
"""

from agents.offline.lessons import written
from agents.safety import lessons

if __name__ == "__main__":
    lessons.build([lesson.text for lesson in written()])
