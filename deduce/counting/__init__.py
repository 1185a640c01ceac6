"""How many layouts are there, by mine total? From that come the odds, and what the count adds."""
