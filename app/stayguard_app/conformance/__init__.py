"""Testing a port: the vectors of `rules/`, and generated inputs beside the reference."""
