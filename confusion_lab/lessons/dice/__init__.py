"""Dice is the F1 of pixels."""
