"""The Confusion Lab app. Its modules are internal; the library to build on is `metrics`."""

__version__ = "1.0.0"

# How the command tells the app its address on the classroom's network.
JOIN_URL_VARIABLE = "CONFUSION_LAB_JOIN_URL"
