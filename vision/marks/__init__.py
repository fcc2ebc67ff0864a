"""Pixels in, marks out: the numerals and indices of a photo, found, turned upright and read."""
