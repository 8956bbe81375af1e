"""The review page: the desk in a browser."""
