"""Shows the progress of a long call, in a notebook or a terminal. The native half calls these functions."""

import sys
import threading
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from tqdm import tqdm

_SECONDS_BEFORE_SHOWING: float = 0.5
_FORMAT: str = "{desc} {percentage:3.0f}%|{bar:30}| {elapsed}"


class _State(threading.local):
    bar: "tqdm[NoReturn] | None" = None


_state: _State = _State()


def show(job: str, done: float) -> None:
    """Shows that a share of a job is done, from 0 to 1."""
    if _state.bar is None:
        if not _is_watched():
            return
        # This import takes a moment, and most calls end too soon to need it.
        from tqdm import tqdm

        _state.bar = tqdm(total=1.0, delay=_SECONDS_BEFORE_SHOWING, leave=False, miniters=0, bar_format=_FORMAT)
    _state.bar.set_description_str(job, refresh=False)
    _state.bar.update(min(done, 1.0) - _state.bar.n)


def finish() -> None:
    """Removes the bar of a call that has ended."""
    if _state.bar is not None:
        _state.bar.close()
        _state.bar = None


def _is_watched() -> bool:
    return sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)
