"""Questions, challenges and worksheets."""

MOST_COPIES = 500
LARGEST_SEED = 999_999_999
# `topic=all`, and homework that names no lessons, mean these for good. A later lesson would
# otherwise change the questions behind a link or a printed seed.
FIRST_SEVEN = ("f1", "matrix", "imbalance", "harmonic_mean", "dice", "threshold", "multiclass")
