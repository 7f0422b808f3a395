"""Silences what C libraries write to standard error."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

_STANDARD_ERROR = 2


@contextmanager
def quiet_stderr() -> Iterator[None]:
    """ALSA with no sound card, and Wayland with no session, write straight to standard error."""
    with ExitStack() as undo:
        with suppress(OSError), open(os.devnull, "wb") as nowhere:
            kept = os.dup(_STANDARD_ERROR)
            undo.callback(os.close, kept)
            undo.callback(os.dup2, kept, _STANDARD_ERROR)
            os.dup2(nowhere.fileno(), _STANDARD_ERROR)
        yield
