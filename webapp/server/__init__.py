"""The laptop as the host of the pages: waitress, HTTPS, addresses, worker processes and sleep."""
