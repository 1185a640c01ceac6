"""How does a browser get the solver's answers?

`page/` draws and edits, and holds no reasoning. It sends `boards` to the `handlers`, which give
the JSON of `answers`, `uploads`, `reviews`, `playing/` and `practice/`. The routes are private.

Under `minesweeper web` it reaches them through `app`: `work` keeps hard questions from blocking,
`guard` keeps other sites out, and `server` listens. With no server it reaches them through `site/`,
which runs `worker` in the browser.
"""
