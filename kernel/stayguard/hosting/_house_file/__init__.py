"""The shape of a house file: its headings, sections and codes sections."""
