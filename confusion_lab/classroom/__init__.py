"""A lecture of one's own, and the votes of a room."""
