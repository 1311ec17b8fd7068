"""What can be done with invoices."""

from tools.invoices.operations import issuing, looking, settling

__all__ = ["issuing", "looking", "settling"]
