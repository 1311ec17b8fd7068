"""Rebuilds agents/offline/weights/ from every examples.toml.

Usage: .venv/bin/python scripts/train_intents.py
"""

from agents.offline import lessons
from agents.offline.classifying import WEIGHTS

if __name__ == "__main__":
    written = lessons.written()
    for name, classifier in lessons.build(written).items():
        classifier.save(WEIGHTS / f"{name}.npz")
    print(f"Trained on {len(written)} examples.")
