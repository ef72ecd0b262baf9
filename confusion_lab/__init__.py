"""The Confusion Lab app. Its modules are internal; the library to build on is `metrics`."""

__version__ = "1.0.0"
