"""A fixed camera's frames, as one reading after another. It knows no player and no clock."""
