"""Positions from text, and to DIMACS."""
