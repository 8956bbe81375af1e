"""The place for adapters: one optional subpackage for each outside system."""
