"""A report as JSON, CSV, terminal text and scikit-learn lines."""
