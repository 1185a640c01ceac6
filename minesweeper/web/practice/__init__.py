"""What does the Practice screen ask? `lessons` teach each pattern, and `drills` set and mark it."""
