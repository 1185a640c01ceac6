"""How does the page become static files that need no server?

`downloads` fetches Pyodide and the wheels, and `archives` packs all the Python as bytecode. `files`
lays that out beside the page, and `folder` writes it without harm to what is already there.
"""
