"""The pictures, controls and layouts that several pages use."""
