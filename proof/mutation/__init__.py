"""Mutation testing of the kernel, with mutmut's operators.

mutmut's own runner starts pytest for each mutant and leaves tables at module level alone. This one
collects the tests once, then forks, patches the mutant in, and runs the tests that reach its line.
"""
