"""Writes the site's folder whole or not at all, and never over anyone else's files."""

import json
import os
import shutil
import tempfile
from pathlib import Path

from confusion_lab.static_site import BuildError
from confusion_lab.static_site.downloads import Files

RECORD = ".confusion-lab-site"  # It marks a folder as ours, and lists the files that we wrote.


def check(folder: Path, files: Files | None = None) -> set[str]:
    """The files of the last build. It refuses a folder in which anything else would be lost."""
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return set()
    try:
        ours = set(json.loads((folder / RECORD).read_text("utf-8")))
    except (OSError, ValueError, TypeError):
        raise BuildError("not_ours", folder=folder) from None
    for name in sorted((files or {}).keys() - ours - {RECORD}):
        if (folder / name).exists():
            raise BuildError("in_the_way", file=folder / name)
    return ours


def write(folder: Path, files: Files) -> None:
    """What the user has added to an earlier build, such as `.git` or `CNAME`, stays."""
    earlier = check(folder, files)
    files = {RECORD: json.dumps(sorted(files), indent=0).encode()} | files
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=folder) as temporary:
            fresh, former = Path(temporary, "new"), Path(temporary, "old")
            for name, content in files.items():
                (fresh / name).parent.mkdir(parents=True, exist_ok=True)
                (fresh / name).write_bytes(content)
            # Going by what is there, a record that was edited cannot name a file elsewhere.
            present = {path.relative_to(folder).as_posix() for path in folder.rglob("*")}
            leaving = present & (earlier | {RECORD})
            moves = [(folder / name, former / name) for name in leaving]
            _move_all([*moves, *((fresh / name, folder / name) for name in files)])
    except BaseException:
        if is_new:
            shutil.rmtree(folder)
        raise


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """If one move fails, or the user interrupts, those before it are taken back."""
    done = []
    try:
        for source, target in moves:
            os.renames(source, target)  # It makes the folders it needs, and drops emptied ones.
            done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            os.renames(target, source)
        raise
