"""Back up and Restore."""
