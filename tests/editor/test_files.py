from game.content.io.paths import ASSETS, MAPS
from game.content.library import load_library, reload_library
from game.content.maps.loading import load_map, map_paths
from game.editor.files import MapFile, export_tiled, list_drafts
from tests.editor.test_document import YARD


def written(folder, text=YARD, encoding="utf-8"):
    (path := folder / "yard.toml").write_bytes(text.encode(encoding))
    return path


def test_a_shipped_map_is_saved_as_a_copy_that_the_game_then_lists(data_folder):
    library, before = load_library(), (MAPS / "saddle.toml").read_bytes()
    file = MapFile.open(MAPS / "saddle.toml")
    file.document.set(("turn_limit",), 9)
    file.save(library)
    assert (MAPS / "saddle.toml").read_bytes() == before
    assert file.path.parent == data_folder / "maps"
    assert load_map(map_paths(reload_library(library))[file.name]).field.turn_limit == 9


def test_a_second_copy_does_not_replace_the_first():
    first, second = MapFile(YARD, "yard"), MapFile(YARD, "yard")
    first.save(load_library())
    second.save(load_library())
    assert first.path != second.path


def test_the_exported_tiled_template_opens_and_is_saved_as_the_same_map_in_toml():
    template = export_tiled() / "template.tmx"
    file = MapFile.open(template)
    file.save(load_library())
    assert template.read_bytes() == (ASSETS / "tiled" / "template.tmx").read_bytes()
    copy, original = load_map(file.path), load_map(template)
    assert (copy.field.rows, copy.field.goals, copy.squads) == (
        original.field.rows,
        original.field.goals,
        original.squads,
    )


def test_unsaved_work_is_taken_up_again_until_it_is_saved(tmp_path):
    file = MapFile.open(path := written(tmp_path))
    file.document.paint({(1, 1): "="})
    file.keep_draft()
    assert path.read_text() == YARD
    again = MapFile.open(path)
    assert (again.document.rows[1], again.unsaved) == (".=#...", True)
    again.save(load_library())
    assert ".=#..." in path.read_text()
    assert list_drafts() == []


def test_a_change_on_disk_is_followed_unless_there_is_unsaved_work(tmp_path):
    file = MapFile.open(written(tmp_path))
    written(tmp_path, YARD.replace("Sentry", "Lookout"))
    assert file.follow_disk()
    assert file.document.get(("units", 0, "name")) == "Lookout"
    file.document.set(("name",), "Mine")
    written(tmp_path, theirs := YARD.replace("Sentry", "Porter"))
    assert not file.follow_disk()
    assert file.save(load_library()).read_text() == theirs


def test_a_file_from_windows_opens_like_a_clean_one(tmp_path):
    text = YARD.replace("Sentry", "Zoë")
    file = MapFile.open(written(tmp_path, text.replace("\n", "\r\n"), "utf-16"))
    assert (file.document.rows, file.document.get(("units", 0, "name"))) == (MapFile(text, "").document.rows, "Zoë")
    assert not file.unsaved


def test_the_library_is_read_again_only_when_a_file_has_changed(data_folder):
    library = load_library()
    assert reload_library(library) is library
    (data_folder / "mods").mkdir(parents=True)
    (data_folder / "mods" / "pair.toml").write_text('kind = "squad"\nname = "Pair"\nunits = [{ name = "Ann" }]\n')
    assert "pair" in reload_library(library).catalogue.squads
