"""Answers for people and programs: words, text, JSON and pictures."""
