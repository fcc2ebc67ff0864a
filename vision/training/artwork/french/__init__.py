"""Artwork for French cards."""
