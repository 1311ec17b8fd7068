"""The weekly review: wins first, in the terminal, as a picture and as a page."""
