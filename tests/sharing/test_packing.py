import shutil
from pathlib import Path

import pytest

from game.content.checks.consistency import SECTIONS
from game.content.errors import ContentError
from game.content.io.paths import ASSETS
from game.content.library import Library, load_library, stock_catalogue, with_mod
from game.content.maps import load_map
from game.content.mods.archive import read_zip, unpacked
from game.content.mods.folders import read_mod
from game.match import load_script
from game.sharing.packing import make_pack
from tests.sharing.helpers import ARMS, FILES, HEIST, write_folder, write_zip

PO = 'msgid "Club Heist"\nmsgstr "Der Coup"\n'


def packed(*given, mods=()):
    """The pack's files, and a friend's library with it."""
    files = make_pack([*map(Path, given)], load_library(mods), Path("x.zip")).files
    return files, with_mod(Library(stock_catalogue()), read_mod(unpacked(files, Path("x.zip"))))


def test_a_map_takes_its_squad_and_gear_from_wherever_they_lie_and_nothing_else(data_folder):
    base = 'kind = "gear"\n[weapons.old-rifle]\nlike = "auto-rifle"\nclip = 30\n[weapons.secret]\nlike = "knife"\n'
    write_folder(data_folder / "mods" / "a", {"base.toml": base, "other.toml": HEIST, "po/fr.po": PO})
    write_folder(data_folder / "mods" / "b", {"arms.toml": ARMS.replace("auto", "old"), "po/de.po": PO})
    write_folder(data_folder, {"squads/crew.toml": FILES["crew.toml"], "maps/heist.toml": HEIST})
    files, friend = packed("heist")
    assert sorted(files) == ["club-crew-squad.toml", "gear.toml", "heist.toml", "po/de.po"]
    mine, theirs = (load_map("heist", library) for library in (load_library(), friend))
    assert (theirs.field, theirs.squads) == (mine.field, mine.squads)
    assert theirs.catalogue.weapons == stock_catalogue().weapons | {"club-rifle": mine.catalogue.weapons["club-rifle"]}


def test_every_kind_of_entry_and_changed_rules_arrive_unchanged(tmp_path):
    stock = stock_catalogue()
    entries = [f"[{kind}.{name}]\npoints = 7\n" for kind in SECTIONS for name in getattr(stock, kind)]
    changes = 'kind = "gear"\n[numbers]\nturn_limit = 9\n' + "".join(entries)
    labels = [f'[[labels]]\nat = [0, 0]\ntext = "{name}"\n' for kind in SECTIONS for name in getattr(stock, kind)]
    maps = {f"m{first}": HEIST + "".join(labels[first : first + 100]) for first in range(0, len(labels), 100)}
    files = {f"{name}.toml": text for name, text in (maps | {"all": changes}).items()}
    mod = write_folder(tmp_path / "mod", FILES | files)
    assert packed(*maps, mods=[mod])[1].catalogue.model_dump() == load_library([mod]).catalogue.model_dump()


def test_a_script_brings_the_map_that_it_names_by_path(tmp_path):
    script = 'kind = "demo"\nmap = "../mod/heist.toml"  # beside\n'
    write_folder(tmp_path, {"scripts/show.toml": script})
    files, friend = packed(tmp_path / "scripts/show.toml", mods=[write_folder(tmp_path / "mod")])
    assert files["demos/show.toml"] == b'kind = "demo"\nmap = "heist"  # beside\n'
    assert load_script("show", friend).scenario.squads[0].name == "club-crew"


def test_a_script_on_a_stock_map_goes_alone_and_is_listed(tmp_path):
    write_folder(tmp_path, {"show.toml": 'kind = "demo"\nmap = "saddle"\n'})
    files, friend = packed(tmp_path / "show.toml")
    assert (list(files), load_script("show", friend).scenario.field.name) == (["demos/show.toml"], "saddle")


def test_a_block_stays_in_the_folder_of_its_setting(tmp_path):
    write_folder(tmp_path, {"maps/blocks/farm/sty.toml": "grid = '=.='"})
    files, _ = packed(tmp_path / "maps/blocks/farm/sty.toml")
    assert list(read_zip(write_zip(tmp_path / "a.zip", files)).files) == ["maps/blocks/farm/sty.toml"]


def test_a_tiled_map_needs_no_tileset(tmp_path):
    files, friend = packed(template := shutil.copytree(ASSETS / "tiled", tmp_path / "tiled") / "template.tmx")
    assert list(files) == ["template.toml"]
    assert load_map("template", friend).field == load_map(template).field


def test_a_folder_goes_whole_without_its_programs(tmp_path):
    files, _ = packed(write_folder(tmp_path / "mod", FILES | {"de.po": PO, "bot.py": "", ".git/x.toml": ""}))
    assert sorted(files) == ["arms.toml", "crew.toml", "de.po", "heist.toml"]


def test_a_squad_goes_by_name_or_file(tmp_path, data_folder):
    write_folder(data_folder / "mods" / "club")
    for given in ("Club Crew", data_folder / "mods/club/crew.toml"):
        assert packed(given)[1].catalogue.squads["club-crew"].units[0].gear == ("club-rifle", "skeinsuit")


def test_a_map_that_lacks_its_squad_is_refused(tmp_path):
    with pytest.raises(ContentError, match=r"heist\.toml.*unknown squad"):
        packed(write_folder(tmp_path) / "heist.toml")


def test_a_maps_own_weapon_exists_in_that_map_alone(tmp_path):
    text = HEIST.replace("club-crew", "rangers").replace('["auto-rifle"]', '["club-rifle"]')
    write_folder(
        tmp_path, {"own.toml": text + ARMS.partition("\n")[2], "bad.toml": text + "[weapons.club-rifle]\nlike = 'x'"}
    )
    files, friend = packed(tmp_path / "own.toml")
    assert list(files) == ["own.toml"]
    assert load_map("own", friend).catalogue.weapons["club-rifle"].column.damage == 56
    assert "club-rifle" not in friend.catalogue.weapons
    with pytest.raises(ContentError, match=r'^[^\n]*weapons.club-rifle.like[^\n]*"x"[^\n]*$'):
        load_map(tmp_path / "bad.toml")
