"""What a reply says besides prices and codes: gaps, promises and unknown facts."""
