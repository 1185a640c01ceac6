"""What can a teacher hand out? Puzzles and exercises to solve on paper, and a sheet of them."""
