"""The archive's operations."""

from tools.builtin.operations import amending, importing, keeping, searching

__all__ = ["amending", "importing", "keeping", "searching"]
