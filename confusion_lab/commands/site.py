"""`confusion-lab site`: write the course as a folder that any file server can serve."""

import argparse
import os
import sys
from pathlib import Path

from confusion_lab.text import Text, best_language


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out",
        type=Path,
        required=True,
        metavar="FOLDER",
        help="a new or empty folder, or one that this command wrote",
    )
    parser.set_defaults(run=run)


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "confusion-lab"


def run(options: argparse.Namespace) -> int:
    from confusion_lab.static_site import BuildError
    from confusion_lab.static_site.build import build, compressed_size

    t = Text(best_language(os.environ.get("LANG", "").replace("_", "-")))

    def announce(package: object) -> None:
        print(t("site.fetching", package=package) if package else t("site.building"), flush=True)

    try:
        size = compressed_size(build(options.out, cache_folder(), announce))
    except BuildError as problem:
        print(problem.render(t), file=sys.stderr)
        return 2
    except OSError as error:
        place = error.filename or options.out
        print(t("site.problems.unwritable", place=place, cause=error.strerror), file=sys.stderr)
        return 2
    print(t("site.written", folder=options.out, size=f"{size / 1e6:.1f}"))
    return 0
