"""Reading stays from confirmations. See rules/extract_stay.md."""
