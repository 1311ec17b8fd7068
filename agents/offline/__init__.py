"""Understanding and answering with no model."""
