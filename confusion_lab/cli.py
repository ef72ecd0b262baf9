"""The `confusion-lab` command."""

import argparse
from collections.abc import Sequence

from confusion_lab import __version__
from confusion_lab.commands import report, serve, worksheet


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    parser = argparse.ArgumentParser(
        prog="confusion-lab",
        description="Learn how classifiers are judged. With no command, starts the app.",
    )
    serve.declare(parser)
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(title="other commands", metavar="COMMAND")
    report.declare(commands.add_parser("report", help="judge the predictions in a file"))
    worksheet.declare(commands.add_parser("worksheet", help="write homework sheets and a key"))
    options = parser.parse_args(arguments)
    return int(options.run(options))
