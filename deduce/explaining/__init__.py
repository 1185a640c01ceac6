"""Why is a cell what it is? The few clues that matter, retold as steps."""
