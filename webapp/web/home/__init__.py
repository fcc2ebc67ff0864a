"""The first page, and checks made outside any match."""
