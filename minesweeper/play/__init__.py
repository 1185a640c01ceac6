"""The terminal game. The rules stay in the engine, and the reasoning in `deduce`."""
