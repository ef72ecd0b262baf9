"""The practice page, the questions that end a lesson, and homework: what all topics share."""

MOST_COPIES = 500
LARGEST_SEED = 999_999_999
