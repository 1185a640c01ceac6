"""What comes back from a question? Plain data that can show itself."""
