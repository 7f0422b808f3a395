import stat
from zipfile import ZIP_BZIP2, ZipInfo

import pytest

from game.content.errors import ContentError
from game.content.mods.archive import MAX_PACK_BYTES, MAX_PACK_FILES, MAX_ZIP_ENTRIES, read_zip
from tests.sharing.helpers import FILES, write_zip, zip_bytes

CLEAN = {name: text.encode() for name, text in FILES.items()}


@pytest.mark.parametrize(
    ("prefix", "extras"),
    [
        ("", {}),
        ("./", {"./": ""}),
        ("My Heist/My Heist/", {}),
        ("heist\\", {"heist\\": "", "heist\\Thumbs.db": "x", "heist\\desktop.ini": "x"}),
        ("heist/", {"heist/.DS_Store": "x", "__MACOSX/heist/._arms.toml": "x", "heist/Icon\r": ""}),
    ],
)
def test_a_zip_of_a_folder_is_the_same_pack_from_any_system(tmp_path, prefix, extras):
    files = {prefix + name: text for name, text in FILES.items()} | extras
    assert read_zip(write_zip(tmp_path / "a.zip", files)).files == CLEAN


@pytest.mark.parametrize(("system", "written"), [(3, "Ho\u0308hle".encode()), (0, "Höhle".encode("cp437"))])
def test_a_name_with_accents_is_read_as_macos_and_windows_write_it(tmp_path, system, written):
    entry = ZipInfo("Q" * len(written) + ".toml")
    entry.create_system = system
    (tmp_path / "a.zip").write_bytes(zip_bytes({entry: ""}).replace(b"Q" * len(written), written))
    assert list(read_zip(tmp_path / "a.zip").files) == ["Höhle.toml"]


def link():
    entry = ZipInfo("a.toml")
    entry.external_attr = stat.S_IFLNK << 16
    return entry


REFUSED = {
    "outside": [{name: ""} for name in ("../a.toml", "a/../../a.toml", "/a.toml", "..\\a.toml", "C:a.toml")],
    "not every system": [{name: ""} for name in ("nul.toml", "a/b:c.toml", "a./b.toml", "a\x1b.toml")],
    "twice": [{"a.toml": "", "A.toml": ""}, {"a.toml": "", "a.toml/b.toml": ""}],
    "a link": [{link(): "b"}],
    "limit of 500 files": [dict.fromkeys((f"{n}.toml" for n in range(MAX_PACK_FILES + 1)), "")],
    "limit of 5000": [dict.fromkeys((f"{n}/" for n in range(MAX_ZIP_ENTRIES + 1)), "")],
    "limit of 16 MB": [{"a.toml": bytes(MAX_PACK_BYTES + 1)}],
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_a_pack_may_not_hold_is_refused_with_its_cause(tmp_path, cause):
    for files in REFUSED[cause]:
        with pytest.raises(ContentError, match=cause):
            read_zip(write_zip(tmp_path / "a.zip", files))


def test_an_unusual_method_and_half_a_download_are_named(tmp_path):
    for data, cause in ((zip_bytes(FILES, ZIP_BZIP2), "Deflate"), (zip_bytes(FILES)[:200], "incomplete")):
        (tmp_path / "a.zip").write_bytes(data)
        with pytest.raises(ContentError, match=cause):
            read_zip(tmp_path / "a.zip")
