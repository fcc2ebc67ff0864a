"""Standing groups: their people, their history, and starting to play in one."""
