"""What imbalance does: hold the model still, and move the share of positives."""
