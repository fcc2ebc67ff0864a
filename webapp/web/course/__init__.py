"""The course of a match, with Undo and Redo."""
