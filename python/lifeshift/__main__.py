"""The `lifeshift` command."""

import signal
import sys

from . import _native
from ._window import own_command


def main() -> int:
    """Runs the window or a subcommand, and returns the exit code."""
    # The program listens for Ctrl+C itself, and Python's handler would raise an exception once it had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command_line(sys.argv[1:], own_command())


if __name__ == "__main__":
    sys.exit(main())
