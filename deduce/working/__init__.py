"""How can someone else check the verdicts? By the queries, the CNF, or a certificate."""
