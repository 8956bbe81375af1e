"""The desk on a host's computer: its folder, keys and commands. Not a public interface."""
