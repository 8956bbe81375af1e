"""One module for each command. A `run` function's docstring is its help line."""
