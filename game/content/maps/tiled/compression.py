"""Size checks on compressed tile data, which the parser would decompress without any limit."""

import base64
import binascii
import zlib

from game.content.io.names import quoted

BYTES_PER_TILE = 4
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32
_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
# A block unpacks to at most 128 KB, so this bounds a frame that does not state its size.
_MAX_ZSTD_BLOCKS = 64


class TiledError(ValueError):
    """An error in a Tiled file, with a message for its author."""


def check_compressed(text: str, compression: str, tiles: int) -> None:
    """Raises TiledError if base64 tile data is damaged, or would unpack to more than `tiles` tiles."""
    most = tiles * BYTES_PER_TILE
    try:
        packed = base64.b64decode(text)
        match compression:
            case "":
                too_big = len(packed) > most
            case "zlib" | "gzip":
                stream = zlib.decompressobj(_ZLIB_OR_GZIP)
                too_big = len(stream.decompress(packed, most + 1)) > most or bool(stream.unused_data)
            case "zstd":
                too_big = _zstd_exceeds(packed, most)
            case _:
                raise TiledError(f"the compression {quoted(compression)} is not zlib, gzip or zstd")
    except (binascii.Error, zlib.error, IndexError):
        raise TiledError("its packed tile data is damaged") from None
    if too_big:
        raise TiledError(f"its data unpacks past the limit of the {tiles} tiles that it is said to hold")


def _zstd_exceeds(packed: bytes, most: int) -> bool:
    """Walks one frame's headers, as RFC 8878 lays them out."""
    if not packed.startswith(_ZSTD_MAGIC):
        raise TiledError("its packed tile data is damaged")
    flags = packed[4]
    single_segment, has_checksum = flags >> 5 & 1, flags >> 2 & 1
    at = 6 - single_segment + (0, 1, 2, 4)[flags & 3]
    size_bytes = (single_segment, 2, 4, 8)[flags >> 6]
    if int.from_bytes(packed[at : at + size_bytes], "little") + (256 if size_bytes == 2 else 0) > most:
        return True
    at += size_bytes
    for _ in range(_MAX_ZSTD_BLOCKS):
        header = packed[at] | packed[at + 1] << 8 | packed[at + 2] << 16
        repeats_one_byte = header >> 1 & 3 == 1
        at += 3 + (1 if repeats_one_byte else header >> 3)
        if header & 1:
            return len(packed) > at + (4 if has_checksum else 0)
    return True
