"""How far the controls reach."""

MOST_PER_CELL = 1_000_000_000
MOST_SCORED = 10_000  # So many cases of a class can be drawn and sorted within one frame.
MOST_CLASSES = 8  # The palette has a colour and a shape for each.
