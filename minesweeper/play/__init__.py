"""How is a game played in a terminal? The rules stay in the engine, the reasoning in `deduce`."""
