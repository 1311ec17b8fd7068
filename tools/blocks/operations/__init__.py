"""What can be done with blocks. Importing a module registers its operations."""

from tools.blocks.operations import editing, placing, showing

__all__ = ["editing", "placing", "showing"]
