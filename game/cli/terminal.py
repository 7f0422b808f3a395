"""Terminal output. Control characters in text from files are escaped."""

import errno
import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from game.content.errors import ContentError, Fault
from game.content.io.names import printable

BAD_INPUT = 2
INTERRUPTED = 130
_STREAM_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EPIPE, errno.EBADF, errno.EINVAL)


def print_lines(*lines: object) -> None:
    for line in lines:
        print(printable(str(line)))


def print_error(*lines: object) -> None:
    for line in lines:
        print(printable(str(line)), file=sys.stderr)


def warn(warning: object) -> None:
    print_error(f"warning: {warning}")


def fail(cause: str, place: str = "", file: object = "") -> NoReturn:
    raise ContentError(Fault(str(file), place, cause))


def print_json(value: object) -> None:
    print(json.dumps(value))


def print_table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Prints a table, with columns of numbers aligned to the right."""
    from rich.cells import cell_len

    cells = [[printable(str(cell)) for cell in row] for row in (headings, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    figures = [all(cell.lstrip("+-")[:1].isdigit() for cell in column[1:]) for column in zip(*cells, strict=True)]
    for row in cells:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        padded = (gap + cell if right else cell + gap for cell, gap, right in zip(row, gaps, figures, strict=True))
        print("  ".join(padded).rstrip())


def check_output(path: Path | None, suffix: str = "") -> None:
    """Refuse, before any long work, a file that cannot be written."""
    from game.content.io.files import check_writable

    if path is None:
        return
    with catch_write_errors(path):
        if path.is_dir():
            fail("this is a folder, not a file", file=path)
        if suffix and path.suffix.lower() != suffix:
            fail(f"the file's name must end in {suffix}", file=path)
        check_writable(path)


@contextmanager
def catch_stdout_errors() -> Iterator[None]:
    """Turns a full or closed standard output into a message."""
    try:
        try:
            yield
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except OSError as error:
        if error.filename or error.errno not in _STREAM_ERRORS:
            raise
        # Python would try the unwritten text again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno == errno.EPIPE:  # The reader, such as `head`, has all that it wants.
            sys.exit(1)
        fail(f"cannot be written: {str(error.strerror).lower()}", file="standard output")


@contextmanager
def catch_write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        fail(f"cannot be written: {(error.strerror or str(error)).lower()}", file=path)


@contextmanager
def replacing(path: Path) -> Iterator[None]:
    """For the writing of a file that the user named. What was there is kept, and the user is told."""
    from game.content.io.files import backed_up

    with (
        catch_write_errors(path),
        backed_up(path, lambda kept: print_error(f"The file that was there is kept as {kept}")),
    ):
        yield


@contextmanager
def recording_in(folder: Path | None) -> Iterator[None]:
    """Refuses a folder that cannot be written, and afterwards tells of the earlier records that were in the way."""
    from game.content.io.files import check_writable

    if folder is None:
        yield
        return
    with catch_write_errors(folder):
        check_writable(folder / "record.json")
    before = set(folder.glob("*.bak"))
    try:
        yield
    finally:
        if kept := set(folder.glob("*.bak")) - before:
            print_error(f"Earlier records of the same names are kept in {folder} as .bak files: {len(kept)}.")


@contextmanager
def progress_bar(total: int, unit: str = "battles") -> Iterator[Callable[[int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress
    from rich.console import Console

    columns = progress.BarColumn(), progress.MofNCompleteColumn(), unit, progress.TimeRemainingColumn()
    # It refreshes without a thread, whose locks the forked workers would inherit.
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task("", total=total)
        yield lambda done: bar.update(task, completed=done, refresh=True)
