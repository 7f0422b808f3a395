"""Packs: mods as zip files. Only data comes out of one, and only into the folder that is given."""

import io
import os
import re
import stat
import unicodedata
import zlib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from game.content.errors import ContentError, Fault
from game.content.io.files import MEGABYTE, read_bytes
from game.content.io.names import printable, quoted
from game.content.io.paths import CSV_SUFFIXES, TILED_SUFFIXES

MAX_PACK_BYTES = 16 * MEGABYTE
"""Both zipped and unzipped."""
MAX_PACK_FILES = 500
MAX_ZIP_ENTRIES = 5000
"""With folders, and files that are left out."""
IGNORED_PREFIXES = (".", "~$", "__MACOSX")
"""Hidden files, editors' locks and what an archiver leaves behind."""
_KNOWN_FOLDERS = ("demos/", "maps/blocks/")
"""Their names tell what the files in them are."""

_TILED_PARTS = (".tsx", ".tsj", ".tx", ".tj", ".json", ".xml", ".png")
_CARRIED = (".toml", *CSV_SUFFIXES, *TILED_SUFFIXES, *_TILED_PARTS, ".po", ".txt", ".md")
_CLUTTER = ("thumbs.db", "desktop.ini")
_MAX_PATH_BYTES = 180
_UNPORTABLE = re.compile(r'[<>:"|?*]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)', re.IGNORECASE)
_ENCRYPTED, _UTF8_NAME, _UNIX = 0x1, 0x800, 3
_DIRECTORY_ENTRY = b"PK\x01\x02"
_unpacked: dict[Path, Path] = {}
"""The zip that each temporary folder stands for."""


class Pack(NamedTuple):
    files: dict[str, bytes]
    """By path inside the mod, with forward slashes."""
    left_out: tuple[str, ...] = ()
    """Files that are not data, such as programs."""


def is_zip(path: Path | str) -> bool:
    return Path(path).suffix.lower() == ".zip" and not os.path.isdir(path)


def is_clutter(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return not parts or parts[-1].lower() in _CLUTTER or any(part.startswith(IGNORED_PREFIXES) for part in parts)


def is_carried(name: str) -> bool:
    return name.lower().endswith(_CARRIED)


def read_zip(path: Path) -> Pack:
    """A folder that holds all of it is left off. Raises ContentError."""
    data, file = read_bytes(path, MAX_PACK_BYTES), printable(str(path))
    # Counted first, since a list of a few hundred thousand entries takes seconds to read.
    if data.count(_DIRECTORY_ENTRY) > MAX_ZIP_ENTRIES:
        raise ContentError(Fault(file, "", f"it is over the limit of {MAX_ZIP_ENTRIES} files and folders"))
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            named = [(_entry_name(entry, file), entry) for entry in archive.infolist()]
            named = [(name, entry) for name, entry in named if not name.endswith("/") and not is_clutter(name)]
            kept = [(name, entry) for name, entry in named if is_carried(name)]
            require_portable([(name, entry.file_size) for name, entry in kept], file)
            files = {name: _entry_bytes(archive, name, entry, file) for name, entry in kept}
    except ContentError:
        raise
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError):
        raise ContentError(Fault(file, "", "this is not a zip, or it is damaged or incomplete")) from None
    while len(tops := {name.partition("/")[:2] for name in files}) == 1 and tops.pop()[1]:
        if any(name.startswith(_KNOWN_FOLDERS) for name in files):
            break
        files = {name.partition("/")[2]: content for name, content in files.items()}
    return Pack(files, tuple(printable(name) for name, _ in named if not is_carried(name)))


def _entry_name(entry: ZipInfo, file: str) -> str:
    name = entry.filename
    # macOS writes UTF-8 and does not say so.
    if entry.create_system == _UNIX and not entry.flag_bits & _UTF8_NAME:
        name = entry.orig_filename.encode("cp437").decode(errors="replace")
    name = unicodedata.normalize("NFC", name.replace("\\", "/"))
    if re.match(r"/|[A-Za-z]:", name) or ".." in name.split("/"):
        raise ContentError(Fault(file, quoted(name), "this would be written outside the pack's own folder"))
    return PurePosixPath(name).as_posix() + ("/" if name.endswith("/") else "")


def _entry_bytes(archive: ZipFile, name: str, entry: ZipInfo, file: str) -> bytes:
    if stat.S_ISLNK(entry.external_attr >> 16):
        cause = "this is a link; a pack holds only plain files"
    elif entry.flag_bits & _ENCRYPTED:
        cause = "this has a password; zip it again without one"
    elif entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        # The other methods cannot be stopped at the size that the entry claims.
        cause = "this is compressed in an unusual way; zip it again with Deflate, the usual method"
    else:
        with archive.open(entry) as stream:
            return stream.read(entry.file_size + 1)
    raise ContentError(Fault(file, quoted(name), cause))


def require_portable(sizes: list[tuple[str, int]], file: str) -> None:
    """Raises ContentError unless files of these names and sizes are within the limits, and suit every system."""
    if len(sizes) > MAX_PACK_FILES:
        raise ContentError(Fault(file, "", f"it is over the limit of {MAX_PACK_FILES} files"))
    if sum(size for _, size in sizes) > MAX_PACK_BYTES:
        raise ContentError(Fault(file, "", f"its files are over the limit of {MAX_PACK_BYTES // MEGABYTE} MB"))
    for name, _ in sizes:
        if printable(name) != name or any(map(_UNPORTABLE.search, name.split("/"))):
            raise ContentError(Fault(file, quoted(name), "not every system allows this name; rename it"))
        if len(name.encode()) > _MAX_PATH_BYTES:
            raise ContentError(Fault(file, quoted(name), f"this name is over the limit of {_MAX_PATH_BYTES} bytes"))
    taken = {str(folder) for name, _ in sizes for folder in PurePosixPath(name.casefold()).parents}
    for name, _ in sizes:
        if name.casefold() in taken:
            raise ContentError(Fault(file, quoted(name), "this name stands twice, if letter case is ignored"))
        taken.add(name.casefold())


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes."""
    with ZipFile(stream := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = _UNIX, (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, files[name], ZIP_DEFLATED)
    return stream.getvalue()


def write_files(files: Mapping[str, bytes], folder: Path) -> None:
    """Into a new folder. Raises OSError."""
    folder.mkdir(parents=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def unpacked(files: Mapping[str, bytes], source: Path) -> Path:
    """A folder of these files that lasts until the program ends. Raises ContentError."""
    try:
        return _unpack(tuple(files.items()), source)
    except OSError as error:
        raise ContentError(Fault(printable(str(source)), "", f"cannot be unpacked: {error.strerror}")) from None


@cache
def _unpack(files: tuple[tuple[str, bytes], ...], source: Path) -> Path:
    folder = Path(_scratch().name).resolve() / os.urandom(4).hex()
    write_files(dict(files), folder)
    _unpacked[folder] = source
    return folder


@cache
def _scratch() -> "TemporaryDirectory[str]":
    return TemporaryDirectory(prefix="enfilade-", ignore_cleanup_errors=True)


def is_unpacked(path: Path) -> bool:
    """Whether it is a temporary copy of a file in a zip."""
    return any(folder in _unpacked for folder in path.resolve().parents)


def as_in_zip(text: str) -> str:
    """With `heist.zip/arms.toml` for the temporary copy of that file."""
    for folder, source in _unpacked.items():
        text = text.replace(str(folder), printable(str(source)))
    return text


def placed_in_zip(faults: Iterable[Fault]) -> list[Fault]:
    return [Fault(as_in_zip(file), place, as_in_zip(cause)) for file, place, cause in faults]
