"""What to do about imbalance."""
