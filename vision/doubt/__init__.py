"""What a reading leaves open, and whether that could change a ruling."""
