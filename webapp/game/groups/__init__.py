"""Standing groups and their club nights. Each has a log of its own, and names its matches by key."""
