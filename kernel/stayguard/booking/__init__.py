"""Rules for booking on a buyer's behalf."""
