"""What do the clues prove? One-clue rules, and then PySAT on each group."""
