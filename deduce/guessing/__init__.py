"""Choosing a move when nothing is proven safe."""
