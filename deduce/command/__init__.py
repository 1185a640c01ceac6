"""What does the `deduce` command take, and what does it print?"""
