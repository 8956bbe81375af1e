"""Rules for logging stays."""
