"""Unpacks base64 tile data within a size limit, which the parser lacks."""

import base64
import binascii
import struct
import sys
import zlib

from game.content.io.names import quoted

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_BYTES_PER_TILE = 4
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32
_DAMAGED = "its packed tile data is damaged"


class TiledError(ValueError):
    """An error in a Tiled file, with a message for its author."""


def decompress(text: str, compression: str, tiles: int) -> list[int]:
    """Raises TiledError if base64 tile data is damaged, or would unpack to more than `tiles` tiles."""
    if compression not in ("", "zlib", "gzip", "zstd"):
        raise TiledError(f"the compression {quoted(compression)} is not zlib, gzip or zstd")
    most, rest, whole = tiles * _BYTES_PER_TILE, b"", True
    try:
        data = base64.b64decode(text)
        if compression:
            stream = zstd.ZstdDecompressor() if compression == "zstd" else zlib.decompressobj(_ZLIB_OR_GZIP)
            data = stream.decompress(data, most + 1)
            rest, whole = stream.unused_data, stream.eof
    except (binascii.Error, zlib.error, zstd.ZstdError):
        raise TiledError(_DAMAGED) from None
    if len(data) > most or rest:
        raise TiledError(f"its data unpacks past the limit of the {tiles} tiles that it is said to hold")
    if not whole:
        raise TiledError(_DAMAGED)
    return list(struct.unpack_from(f"<{len(data) // _BYTES_PER_TILE}I", data))
