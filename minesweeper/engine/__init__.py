"""What does a click do? The game itself, which needs only NumPy."""
