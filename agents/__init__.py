"""Who answers, and how. Internal."""
