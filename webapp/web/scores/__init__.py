"""Score sheets and standings."""
