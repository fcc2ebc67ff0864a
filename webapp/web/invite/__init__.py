"""Letting other devices in."""
