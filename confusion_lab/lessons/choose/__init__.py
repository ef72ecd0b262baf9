"""Which measure to report."""
