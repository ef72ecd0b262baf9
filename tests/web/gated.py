"""The app, with a gate at which a slow job waits for as long as a test likes.

A job is slow if its file begins with `slow`, or if the chosen truth does. It makes a file in the
folder $GATE that is named after its process, and goes on when that file is removed.
"""

import os
import sys
import time
from pathlib import Path

from confusion_lab.cli import main
from confusion_lab.report import source
from confusion_lab.web import worker

judge = source.judge


def gated_judge(content, wanted):
    if content.startswith(b"slow") or (wanted.truth or "").startswith("slow"):
        gate = Path(os.environ["GATE"], str(os.getpid()))
        gate.touch()
        while gate.exists():
            time.sleep(0.01)
    return judge(content, wanted)


if __name__ == "__main__":
    source.judge = gated_judge
    worker.MOST_SECONDS = int(os.environ.get("MOST_SECONDS", worker.MOST_SECONDS))
    main(["--no-browser", "--port", sys.argv[1]])
