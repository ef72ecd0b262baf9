"""A table -> the cases to judge: which columns, which classes, which of them is positive."""
