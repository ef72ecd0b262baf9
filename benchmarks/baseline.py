"""The last release, checked out beside this one. A rate means little alone, so goals are ratios."""

import io
import os
import subprocess
import tarfile
from functools import cache
from pathlib import Path

from tests.harness import ROOT, Server

RELEASE = "01ddffe"


@cache
def checkout() -> Path:
    """The folder that CONFUSION_LAB_BASELINE names, or the release as git has it."""
    if named := os.environ.get("CONFUSION_LAB_BASELINE"):
        return Path(named)
    folder = ROOT / "build" / RELEASE
    if not folder.exists():
        packed = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
            archive.extractall(folder, filter="data")
    return folder


def server() -> Server:
    return Server(cwd=checkout(), PYTHONPATH=str(checkout()))
