"""Lets a forked process end cleanly, though its parent had started a graphics driver."""

import ctypes
import os

from . import _native


def guard_forks() -> None:
    """Has every forked child skip the C library's exit handlers, if a driver has registered some."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=_skip_exit_handlers)


def _skip_exit_handlers() -> None:
    # Mesa's handler joins threads that a fork has left behind, and so crashes. The last handler to be registered runs
    # first, with the exit code as its argument, and Python has finished by then.
    if _native.has_started_driver() and hasattr(library := ctypes.CDLL(None), "on_exit"):
        library.on_exit(library["_exit"], None)
