"""Skill or luck: how far F1 moves between test sets."""
