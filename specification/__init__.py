"""Writes what follows from the code: the schemas, the index of rules and the public surface."""
