"""Thresholds, and the ROC and PR curves."""
