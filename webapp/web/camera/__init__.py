"""The table camera's pages."""
