"""The laptop as the host of the pages: waitress, addresses, the worker process and sleep."""
