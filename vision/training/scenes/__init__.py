"""Artwork laid on a table and photographed."""
