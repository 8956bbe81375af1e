"""Coverage-guided fuzzing of the parsers. See proof/README.md."""
