"""Several readings of one unchanged table, from any side, as one reading."""
