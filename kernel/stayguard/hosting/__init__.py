"""Rules for answering guests."""
