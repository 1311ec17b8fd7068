"""How long things take: guesses, actuals, and the buffer learned from the two."""
