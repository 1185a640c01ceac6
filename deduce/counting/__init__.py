"""Counting layouts: each group by itself, then the groups together under the mine count."""
