"""Marks in; pieces, their rows, rack or table, and cautions out."""
