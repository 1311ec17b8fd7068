"""The crisis check: notices a message about suicide or an overdose, and answers in fixed words."""

from agents.safety.concern import Concern
from agents.safety.detection import assess
from agents.safety.replies import crisis_line, respond

__all__ = ["Concern", "assess", "crisis_line", "respond"]
