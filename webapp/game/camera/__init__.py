"""The table camera: what it saw of each turn, and how its frames follow the game."""
