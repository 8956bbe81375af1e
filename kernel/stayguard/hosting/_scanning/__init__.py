"""Cutting a text into words, readings and figures, for the rules above it."""
