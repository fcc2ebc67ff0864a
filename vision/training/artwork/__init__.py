"""The flat faces of pieces, in designs drawn at random."""
