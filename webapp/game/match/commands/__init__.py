"""What players ask of a match's course, its turns and its score sheets."""
