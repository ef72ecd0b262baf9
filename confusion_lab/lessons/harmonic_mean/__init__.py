"""Why F1 is a harmonic mean."""
