"""What can be done about starting."""

from tools.steps.operations import breaking, deadlines, suggesting, walking

__all__ = ["breaking", "deadlines", "suggesting", "walking"]
