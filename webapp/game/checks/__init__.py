"""Checks: a table or a rack as read and corrected, its verdict, and what that does to the game."""
