"""Fitting how much each sign counts, for one set of networks."""
