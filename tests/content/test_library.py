import pytest

from game.content.errors import ContentError
from game.content.library import check_file, load_library, stock_catalogue
from tests.content.mods.helpers import gear, written

ZAPPER = gear('[weapons.zapper]\nlike = "ke-1000"')
ZAPPERS = 'kind = "squad"\n[[units]]\ngear = ["zapper"]'


def priced(points):
    return gear(f"[weapons.knife]\npoints = {points}")


def test_without_mods_the_library_is_the_stock_game():
    library = load_library()
    assert (library.catalogue, library.warnings) == (stock_catalogue(), ())


def test_a_later_layer_wins_and_the_stock_game_is_untouched(data_folder, tmp_path):
    written(data_folder / "mods", priced(71))
    assert load_library().catalogue.weapons["knife"].points == 71
    written(data_folder / "mods" / "b", priced(73))
    written(data_folder / "mods" / "a", priced(72))
    assert load_library().catalogue.weapons["knife"].points == 73
    assert load_library([written(tmp_path / "asked", priced(74))]).catalogue.weapons["knife"].points == 74
    assert stock_catalogue().weapons["knife"].points < 71


def test_a_players_squad_may_use_a_mods_gear(data_folder, tmp_path):
    written(data_folder / "squads", {"zappers.toml": ZAPPERS})
    assert "zappers" in load_library([written(tmp_path / "mod", ZAPPER)]).catalogue.squads
    assert 'unknown gear "zapper"' in str(load_library().warnings[0])
    assert "zappers" not in stock_catalogue().squads


def test_what_is_broken_in_the_data_folder_is_only_a_warning(data_folder):
    written(data_folder / "mods" / "bad", priced(71) | {"b.toml": "["})
    written(data_folder / "mods", ZAPPER | {"loose.csv": "?"})
    written(data_folder / "squads", {"bad.toml": b"\x81\x00\x00", "zappers.toml": ZAPPERS})
    library = load_library()
    assert [fault.file.rsplit(".", 1)[1] for fault in library.warnings] == ["csv", "toml", "toml"]
    assert "zappers" in library.catalogue.squads
    assert library.catalogue.weapons["knife"] == stock_catalogue().weapons["knife"]


def test_a_data_folder_that_is_a_file_does_no_harm(data_folder):
    data_folder.write_text("")
    assert load_library().catalogue == stock_catalogue()


@pytest.mark.parametrize(("name", "cause"), [("absent", "no such file"), ("", "no TOML, CSV, Tiled or .po files")])
def test_a_mod_that_was_asked_for_must_load_unless_forgiven(tmp_path, name, cause):
    with pytest.raises(ContentError, match=cause):
        load_library([tmp_path / name])
    assert cause in str(load_library([tmp_path / name], forgiving=True).warnings[0])


def test_a_mods_maps_are_found_and_its_litter_is_not_read(tmp_path):
    files = {"maps/yard.toml": 'grid = "12"', "._a.toml": "[", "~$a.csv": "?", ".git/a.toml": "[", "notes.txt": "["}
    mod = written(tmp_path / "mod", files)
    assert load_library([mod]).map_folders[1:] == (mod / "maps",)


def test_gear_that_lies_beside_a_map_is_told_apart_from_it(tmp_path):
    mod = written(tmp_path / "mod", ZAPPER | {"yard.toml": 'grid = "12"'})
    assert load_library([mod]).data_files == {mod / "a.toml"}


def test_the_suffix_that_notepad_hides_is_seen_through(tmp_path):
    mod = written(tmp_path / "mod", {"Arms.TOML.txt": ZAPPER["a.toml"]})
    assert "zapper" in load_library([mod]).catalogue.weapons


def test_checking_a_folder_sees_its_files_together(tmp_path):
    mod = written(tmp_path / "mod", ZAPPER | {"zappers.toml": ZAPPERS})
    assert check_file(mod, load_library()) == []
    assert [fault.place for fault in check_file(mod / "zappers.toml", load_library())] == ["line 3, units[1].gear"]
