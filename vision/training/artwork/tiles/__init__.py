"""Artwork for tiles."""
