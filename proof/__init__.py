"""Checks on the tests themselves: mutation and fuzzing. Neither is installed with stayguard."""
