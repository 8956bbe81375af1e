"""What the Smoobu and Beds24 adapters share."""
