"""Proving cells: single-clue rules, then PySAT on each group, then the mine count."""
