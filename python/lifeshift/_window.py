"""Opens the window in a process of its own, since a window needs its process's main thread for good."""

import subprocess
import sys
from pathlib import Path


def own_command() -> list[str]:
    """Returns the words that start the `lifeshift` command."""
    # With -P, a file of the user's that is called lifeshift.py or numpy.py is not run in place of the package.
    return [sys.executable, "-P", "-m", "lifeshift"]


def show_file(path: Path, *, paused: bool) -> None:
    """Shows a pattern file until the window is closed."""
    command = [*own_command(), "-", *(["--paused"] if paused else [])]
    # From standard input the pattern has no file, so saving it asks for a name.
    with path.open("rb") as pattern, subprocess.Popen(command, stdin=pattern, stderr=subprocess.PIPE) as window:
        try:
            _, said = window.communicate()
        except KeyboardInterrupt:
            # A window that is asked to end rescues any unsaved work.
            window.terminate()
            window.communicate()
            raise
    if window.returncode != 0:
        cause = said.decode(errors="replace").strip().removeprefix("error: ")
        raise OSError(cause or f"the window ended with code {window.returncode}")
