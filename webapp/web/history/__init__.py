"""Past matches, records and exports."""
