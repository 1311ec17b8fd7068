"""What language models have been asked, and what it cost."""
