"""Reading and writing players' files: size limits, text decoding, TOML parsing and atomic writes."""

import errno
import json
import os
import re
import shutil
import stat
import time
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from game.content.errors import ContentError, Fault
from game.content.io.names import printable

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 16 * MEGABYTE
MAX_NESTING = 32

_NOT_UNICODE = (
    "this is not text in UTF-8; save it as UTF-8 (in Notepad: Save as, Encoding; a workbook or spreadsheet: CSV UTF-8)"
)
_TOML_PLACE = re.compile(r"(.*) \(at (?:(line (\d+), column \d+)|end of document)\)", re.DOTALL)
_KEY_PART = r"""\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_NO_KEY_PARTS = (
    r"[^#\"'.]++",
    r"#[^\n]*+",
    r'"""(?:[^"\\]++|\\[\s\S]?|"(?!"")|(?!))*+"{0,5}',
    r"'''(?:[^']++|'(?!'')|(?!))*+'{0,5}",
    r'"(?:[^"\\\n]++|\\.?)*+"?',
    r"'[^'\n]*+'?",
    rf"(?!{_KEY_PART})\.",
)
# Passes over comments and text, closed or not, to the next run of dotted parts. It never steps back.
# Before Python 3.11.5 a possessive group loses its place when its last try fails part-way, unless `(?!)` ends it.
_NEXT_DOTTED = re.compile(rf"(?:{'|'.join(_NO_KEY_PARTS)}|(?!))*+((?:{_KEY_PART}|(?!)){{1,{MAX_NESTING}}}+)?")
_MAX_VALUES = 250_000
_TOO_DEEP = f"tables and lists are nested more than {MAX_NESTING} deep"
_DRAFT = ".enfilade-draft-"
_STALE_DRAFT_SECONDS = 3600
_RETRY_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.3)


def read_bytes(path: Path | str, limit: int = MAX_FILE_BYTES) -> bytes:
    """A whole file. Raises ContentError if it is missing, unreadable, not a plain file or over the limit."""
    try:
        facts = os.stat(path)
        if stat.S_ISREG(facts.st_mode) and facts.st_size <= limit:
            with open(path, "rb") as stream:
                if len(data := stream.read(min(limit, facts.st_size + MAX_FILE_BYTES) + 1)) <= limit:
                    return data
    except FileNotFoundError:
        raise _file_error(path, "there is no such file") from None
    except OSError as error:
        raise _file_error(path, f"cannot be read: {error.strerror}") from None
    except ValueError:
        raise _file_error(path, "this is not a possible file name") from None
    if not stat.S_ISREG(facts.st_mode):
        what = "a folder" if stat.S_ISDIR(facts.st_mode) else "a pipe or a device"
        raise _file_error(path, f"this is {what}, not a file")
    raise _file_error(path, f"the file is over the limit of {limit / MEGABYTE:g} MB")


def read_text(path: Path | str, limit: int = MAX_FILE_BYTES) -> str:
    """A Unicode text file, with plain line ends. Raises ContentError."""
    return decode(read_bytes(path, limit), str(path))


def decode(data: bytes, file: str) -> str:
    """Decodes UTF-8, UTF-16 or UTF-32, with plain line ends. Raises ContentError, naming the line."""
    try:
        return normalise_newlines(data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError as error:
        before = data[: len(data) - len(error.object) + error.start].decode(json.detect_encoding(data))
        line = normalise_newlines(before).count("\n") + 1
        raise ContentError(Fault(printable(file), f"line {line}", _NOT_UNICODE)) from None


def normalise_newlines(text: str) -> str:
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path | str) -> dict[str, Any]:
    """A TOML file's tables. Raises ContentError."""
    return parse_toml(read_text(path), str(path))


def parse_toml(text: str, file: str, limits: str = "one file") -> dict[str, Any]:
    """TOML text as tables. Raises ContentError, naming the line, or the `limits` if there is far too much of it."""
    text = normalise_newlines(text)
    _refuse_if_slow_to_parse(text, file, limits)
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ContentError(_syntax_fault(str(error), text, file)) from None
    except RecursionError:
        raise _file_error(file, _TOO_DEEP) from None
    except ValueError:
        raise _file_error(file, "a number has too many digits") from None
    if _nested_too_deep(data):
        raise _file_error(file, _TOO_DEEP)
    return data


def _refuse_if_slow_to_parse(text: str, file: str, limits: str) -> None:
    """The parser would take many seconds over millions of values, and longer over one long dotted key."""
    room = _MAX_VALUES - sum(map(text.count, "=,["))
    for found in _NEXT_DOTTED.finditer(text):
        parts = len(re.findall(_KEY_PART, found[1] or ""))
        if parts >= MAX_NESTING:
            line = text.count("\n", 0, found.end()) + 1
            raise ContentError(Fault(printable(file), f"line {line}", _TOO_DEEP))
        # Each part before the last is a table.
        room -= parts
        if room < 0:
            raise _file_error(file, f"it holds far more than fits in the limits of {limits}")


def _nested_too_deep(data: dict[str, Any]) -> bool:
    level: list[Any] = [data]
    for _ in range(MAX_NESTING):
        inside = (item for holder in level for item in (holder.values() if isinstance(holder, dict) else holder))
        level = [item for item in inside if isinstance(item, dict | list)]
    return bool(level)


def _syntax_fault(message: str, text: str, file: str) -> Fault:
    found = _TOML_PLACE.fullmatch(message)
    if not found:
        return Fault(file, "", f"not valid TOML: {printable(message[:200])}")
    lines = text.split("\n")
    number = int(found[3]) if found[3] else len(text.rstrip("\n").split("\n"))
    cause = found[1][:1].lower() + found[1][1:200]
    place = found[2] or f"line {number}, the end of the file"
    return Fault(file, place, f"not valid TOML: {printable(cause)}{_advice(cause, lines[number - 1][:500])}")


def _advice(cause: str, line: str) -> str:
    if re.search(r"[=\[,]\s*[“”‘’„]", line):
        return '; use straight quotes ("), not curly ones'
    if re.search(r"[\u00a0\u202f\u3000]", line):
        return "; the line has a no-break or wide space: type a plain one"
    if cause.startswith("invalid value") and re.search(r"=\s*(True|False|TRUE|FALSE|yes|no)\b", line):
        return "; write true or false, in small letters"
    if cause.startswith(("invalid value", "expected newline")) and re.search(r"=\s*\[?\s*\d*[^\W\d]", line):
        return '; text needs quotes round it, as in name = "Yard"'
    if cause.startswith("cannot overwrite"):
        return "; this key is given twice"
    return ""


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file all at once, making its folder if need be. Raises OSError, and then the old file is intact."""
    path = Path(os.path.realpath(path))
    with _draft_beside(path) as draft:
        with open(draft, "xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        retry_while_held(lambda: os.replace(draft, path))


def check_writable(path: Path) -> None:
    """Raises the OSError that `write_atomically` would, as far as can be told without touching the file."""
    with _draft_beside(Path(os.path.realpath(path))) as draft, open(draft, "xb") as stream:
        stream.write(b"\n")


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    """The first of `STEM`, `STEM-2` and so on that nothing in the folder is called."""
    paths = (folder / (f"{stem}-{number}{suffix}" if number > 1 else f"{stem}{suffix}") for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def keep_backup(path: Path) -> Path:
    """Copies a file to `NAME.bak`, or `NAME.2.bak` and so on, never over an earlier copy. Raises OSError."""
    data = path.read_bytes()
    names = (path.with_name(f"{path.name}.{number}.bak" if number > 1 else f"{path.name}.bak") for number in count(1))
    backup = next(name for name in names if not os.path.lexists(name))
    write_atomically(backup, data)
    return backup


@contextmanager
def backed_up(path: Path, told: Callable[[Path], object] = lambda backup: None) -> Iterator[None]:
    """Keeps a copy of the file that the block replaces, unless it comes out the same. Raises OSError."""
    backup = keep_backup(path) if path.is_file() else None
    try:
        yield
    finally:
        if backup and backup.read_bytes() == path.read_bytes():
            backup.unlink()
        elif backup:
            told(backup)


def retry_while_held(change: Callable[[], object]) -> None:
    """Windows will not replace or delete a file that is open, and virus scanners and sync tools open each new one."""
    for seconds in _RETRY_SECONDS:
        with suppress(PermissionError):
            change()
            return
        time.sleep(seconds)
    change()


@contextmanager
def _draft_beside(path: Path) -> Iterator[Path]:
    """Not from `tempfile`, whose files are private, and which retries almost for ever in a forbidden Windows folder."""
    with suppress(FileNotFoundError):
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):
            raise OSError(0, "It is not a plain file", str(path))
        # Replacing a file asks only its folder's permission.
        if not mode & stat.S_IWUSR:
            raise PermissionError(errno.EACCES, "It is read-only", str(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    _remove_stale_drafts(path.parent)
    draft = path.with_name(_DRAFT + os.urandom(8).hex())
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def _remove_stale_drafts(folder: Path) -> None:
    """Removes temporary files that a killed game left. A recent one may be another game's, still being written."""
    for draft in folder.glob(f"{_DRAFT}*"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _STALE_DRAFT_SECONDS:
                remove = shutil.rmtree if draft.is_dir() else os.unlink
                remove(draft)


def _file_error(file: Path | str, cause: str) -> ContentError:
    return ContentError(Fault(printable(str(file)), "", cause))
