"""A club night: its board, the way to one's table, and what its host can do."""
