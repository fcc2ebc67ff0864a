"""The kept table."""
