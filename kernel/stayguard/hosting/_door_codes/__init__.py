"""Learning door codes from a host's words, and finding them again in any spelling."""
