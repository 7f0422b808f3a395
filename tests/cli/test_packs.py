from pathlib import Path

from game.content.library import load_library
from game.content.maps import load_map, map_paths
from game.editor.files import MapFile
from tests.sharing.helpers import ARMS, FILES, HEIST, tree, write_folder, write_zip

STRONGER = FILES | {"arms.toml": ARMS.replace("56", "60")}


def test_a_packed_mission_gives_a_friend_the_same_battles(enfilade, tmp_path):
    write_folder(tmp_path / "club")
    run = "simulate heist --battles 1 --jobs 1 --json"
    mine = enfilade(f"{run} --mod club").json["digest"]
    assert {"kind": "weapons", "name": "club-rifle"} in enfilade("pack heist --mod club -o a.zip --json").json[
        "contents"
    ]
    assert enfilade("check a.zip").out == "a.zip: ok\n"
    assert enfilade(f"{run} --mod a.zip").json["digest"] == mine
    assert "Maps: heist" in enfilade("install a.zip").out
    assert enfilade(run).json["digest"] == mine
    assert enfilade("install a.zip").out.startswith("Already installed")


def test_a_fault_is_placed_in_the_zip_and_nothing_is_installed(enfilade, data_folder):
    write_zip(Path("a.zip"), FILES | {"arms.toml": ARMS + "hands = 3\n"})
    for line in ("check a.zip", "install a.zip", "list maps --mod a.zip"):
        run = enfilade(line)
        assert (run.code, run.err.startswith(f"{Path('a.zip/arms.toml')}: line 6")) == (2, True), run.err
    write_zip(Path("b.zip"), {"heist.toml": HEIST})
    assert enfilade("sight heist 0,0 --mod b.zip").err.startswith(str(Path("b.zip/heist.toml")))
    assert not data_folder.exists()


def test_a_program_is_left_out_and_a_translation_is_kept(enfilade, data_folder):
    write_zip(Path("a.zip"), FILES | {"bot.py": "raise SystemExit", "po/de.po": ""})
    assert enfilade("install a.zip --json").json["left_out"] == ["bot.py"]
    assert set(tree(data_folder / "mods/a")) == {*FILES, "po/de.po"}


def test_the_players_work_is_replaced_only_when_asked_and_then_kept(enfilade, data_folder):
    before = tree(write_folder(data_folder / "mods/a"))
    for name, cause in (("a.zip", "there already"), ("b.zip", "Weapons: club-rifle")):
        run = enfilade("install", write_zip(Path(name), STRONGER))
        assert (run.code, cause in run.err, tree(data_folder / "mods")) == (
            2,
            True,
            {f"a/{k}": v for k, v in before.items()},
        )
    assert tree(Path(enfilade("install a.zip --replace --json").json["kept"])) == before
    assert load_library().catalogue.weapons["club-rifle"].column.damage == 60


def test_two_maps_of_one_name_can_both_be_played_and_a_hidden_squad_is_told(enfilade, data_folder):
    mine = HEIST.replace("Club Heist", "Mine")
    write_folder(
        data_folder, {"maps/heist.toml": mine, "squads/a.toml": FILES["crew.toml"].replace("Club rifle", "knife")}
    )
    assert enfilade("install --json", write_zip(Path("a.zip"))).json["hidden"] == [
        {"kind": "squads", "name": "club-crew"}
    ]
    assert [load_map(name, load_library()).field.title for name in ("heist", "heist-2")] == ["Mine", "Club Heist"]
    assert enfilade("install a.zip").out.startswith("Already installed")


def test_a_zip_in_the_mods_folder_loads_and_its_map_is_edited_as_a_copy(data_folder):
    write_zip(data_folder / "mods/heist.zip")
    assert MapFile.open(map_paths(load_library())["heist"]).path is None
