"""The `confusion-lab` command."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence

from confusion_lab import __version__
from confusion_lab.commands import report, serve, site, worksheet

# A shell reports a program that a signal ended as 128 plus the signal's number.
INTERRUPTED, PIPE_CLOSED, UNWRITABLE = 130, 141, 1
NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    _write_any_text()
    try:
        try:
            options = _parser().parse_args(arguments)
            return int(options.run(options))
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _drop_output()
        return PIPE_CLOSED
    except OSError as error:
        if error.errno not in NO_ROOM:
            raise
        _drop_output()
        print(f"confusion-lab: {error.strerror}", file=sys.stderr)
        return UNWRITABLE


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="confusion-lab",
        description="Learn how classifiers are judged. With no command, starts the app.",
    )
    serve.declare(parser)
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(title="other commands", metavar="COMMAND")
    report.declare(commands.add_parser("report", help="judge the predictions in a file"))
    worksheet.declare(commands.add_parser("worksheet", help="write homework sheets and a key"))
    site.declare(commands.add_parser("site", help="write the course as a static web site"))
    return parser


def _write_any_text() -> None:
    """A file or a pipe gets UTF-8. A terminal keeps its encoding, and escapes what that lacks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def _drop_output() -> None:
    """Python would otherwise try once more to write what is left, and complain as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
