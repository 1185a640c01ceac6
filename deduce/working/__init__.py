"""How can someone else check the verdicts? The position as CNF."""
