"""What both hosts use: waking pages, the heartbeat, and the heavy work on photos and hints."""
