"""Rebuilds tools/patterns/lens.npz from tools/patterns/themes.toml.

Usage: .venv/bin/python scripts/train_lens.py
"""

import numpy as np

from agents.classifier.training import embed
from memory.clustering import unit
from tools.patterns import themes
from tools.patterns.lens import Lens

if __name__ == "__main__":
    examples = themes.examples()
    Lens.fitted(examples, unit(np.array(embed(examples.texts), np.float32))).ship(examples)
