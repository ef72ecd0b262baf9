"""Questions, challenges and worksheets."""

MOST_COPIES = 500
LARGEST_SEED = 999_999_999
