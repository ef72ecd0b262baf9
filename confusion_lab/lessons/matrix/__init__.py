"""Reading the confusion matrix."""
