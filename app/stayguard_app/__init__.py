"""The stayguard command line."""
