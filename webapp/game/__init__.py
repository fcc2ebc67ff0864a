"""Matches, games, clocks, score sheets and corrections. Pure: no Flask, SQL, files or time of its own."""
