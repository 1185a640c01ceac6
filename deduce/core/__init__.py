"""What do the clues prove? Rules of one or two clues, and then PySAT on each group."""
