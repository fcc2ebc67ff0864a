"""The phone check."""
