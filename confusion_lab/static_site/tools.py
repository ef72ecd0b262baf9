"""The programs that a build runs: npm, pip and Node.js."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from confusion_lab.static_site import BuildError

LINES_OF_CAUSE = 12


def command_for(tool: str) -> list[str]:
    """An environment made by uv or pipx has no pip of its own, and any other pip will do."""
    if tool == "pip" and find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if path := shutil.which(tool):
        return [path]
    raise BuildError("no_pip" if tool == "pip" else "no_node", tool=tool)


def run(tool: str, *arguments: str | Path, problem: str, **values: object) -> None:
    """If the tool fails, its last words become the `cause` of this problem."""
    result = subprocess.run(
        [*command_for(tool), *arguments],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if result.returncode:
        lines = (result.stderr or result.stdout).strip().splitlines()[-LINES_OF_CAUSE:]
        cause = "\n".join(f"    {line[:300]}" for line in lines)
        raise BuildError(problem, tool=tool, cause=cause, **values)
