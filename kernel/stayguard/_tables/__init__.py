"""Generated from locales/ by `python -m locales`. Never edited."""
