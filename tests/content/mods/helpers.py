"""Small mods written to disk, for the tests of the readers."""

from pathlib import Path

import pytest

from game.content.errors import ContentError
from game.content.library import load_library
from game.content.schema.catalogue import Catalogue


def written(folder: Path, files: dict[str, str | bytes]) -> Path:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def modded(tmp_path: Path, files: dict[str, str | bytes]) -> Catalogue:
    return load_library([written(tmp_path / "mod", files)]).catalogue


def refusal(tmp_path: Path, files: dict[str, str | bytes]) -> list[str]:
    """The mod's faults, with file names from its own folder."""
    with pytest.raises(ContentError) as caught:
        modded(tmp_path, files)
    return [str(fault).replace(str(tmp_path / "mod"), "").lstrip("/\\") for fault in caught.value.faults]


def gear(text: str) -> dict[str, str | bytes]:
    return {"a.toml": f'kind = "gear"\n{text}\n'}
