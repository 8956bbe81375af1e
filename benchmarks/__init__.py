"""Accuracy and speed of the kernel, beside peers. Run `python -m benchmarks` in a checkout."""
