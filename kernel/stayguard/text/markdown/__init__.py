"""The steps of `plain_text`. Each reads a `Source` and lists its edits."""
