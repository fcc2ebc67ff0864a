"""`meldcam pocket`: pinned packages, then Python's files, compiled, then a release, then the site."""
