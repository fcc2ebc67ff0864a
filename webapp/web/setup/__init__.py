"""Choosing players and terms."""
