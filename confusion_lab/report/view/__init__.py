"""A report on the screen."""
