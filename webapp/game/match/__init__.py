"""A match and its games: who plays, the turns, the clock and the scores."""
