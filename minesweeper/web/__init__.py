"""How does a browser get the solver's answers?

`page/` draws and edits, and holds no reasoning. It sends `boards` to the routes of `app`, which
give the JSON of `answers` and `uploads`. `work` keeps hard questions from blocking, `guard` keeps
other sites out, and `server` listens. The routes are private to the page.
"""
