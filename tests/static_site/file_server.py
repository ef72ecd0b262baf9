"""Python's own file server, for the site's tests and its benchmark."""

import sys

from tests.harness import Server


def file_server(folder):
    """It compresses nothing, and knows nothing of the site."""
    flags = ["--bind", "127.0.0.1", "--directory", str(folder)]
    return Server([sys.executable, "-m", "http.server", *flags])
