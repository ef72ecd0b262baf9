"""F1 versus macro-F1."""
