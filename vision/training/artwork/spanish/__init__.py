"""Artwork for Spanish cards."""
