"""Rulings and racks: photographing or tapping in pieces, correcting them, and the verdict."""
