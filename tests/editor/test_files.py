import json
import subprocess
import sys
from contextlib import contextmanager
from hashlib import sha256

import pytest

from game.campaign.tables import load_tables
from game.content.errors import ContentError
from game.content.io.paths import ASSETS, MAPS
from game.content.library import load_library, reload_library
from game.content.maps.loading import load_map, map_paths
from game.editor.files import MapFile, discard_draft, export_tiled, list_drafts
from tests.editor.test_document import YARD
from tests.editor.test_toml_edit import ODD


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


def released_draft(data_folder, path, text, saved):
    draft = data_folder / "editor-drafts" / f"{sha256(bytes(path.resolve())).hexdigest()[:16]}.json"
    draft.parent.mkdir(parents=True, exist_ok=True)
    draft.write_text(json.dumps({"name": "yard", "path": str(path.resolve()), "text": text, "saved": saved}))
    return draft


def test_merely_opening_a_map_leaves_no_draft(tmp_path):
    file = MapFile.open(written(tmp_path, ODD))
    file.keep_draft()
    assert (file.document.text, list_drafts()) == (ODD, [])


def test_a_released_draft_opens_whole(tmp_path, data_folder):
    draft = released_draft(data_folder, path := written(tmp_path), work := YARD.replace("Sentry", "Mine"), YARD)
    for file in (MapFile.open(path), MapFile.recover(draft)):
        assert (file.document.text, file.path, file.unsaved, file.notice) == (work, path.resolve(), True, "")


def test_a_draft_that_changed_nothing_does_not_hide_a_newer_file(tmp_path, data_folder):
    path = written(tmp_path, newer := YARD.replace("Sentry", "Porter"))
    released_draft(data_folder, path, YARD + "\n", YARD)
    assert (MapFile.open(path).document.text, list_drafts()) == (newer, [])


@pytest.mark.parametrize("file_first", [True, False])
def test_older_work_and_a_newer_file_both_survive(tmp_path, data_folder, file_first):
    path = written(tmp_path, newer := YARD.replace("Sentry", "Porter"))
    released_draft(data_folder, path, work := YARD.replace("Sentry", "Mine"), YARD)
    first = MapFile.open(path) if file_first else MapFile.recover(*list_drafts())
    assert first.document.text == (newer if file_first else work)
    assert "newer" in first.notice
    first.close()
    (recovered := MapFile.recover(*list_drafts())).save(load_library())
    assert (path.read_text(), recovered.path.read_text(), list_drafts()) == (newer, work, [])


def test_a_damaged_draft_is_set_aside_before_new_work_takes_its_place(tmp_path, data_folder):
    draft = released_draft(data_folder, path := written(tmp_path), "An evening of work", YARD)
    assert "cannot be read" in MapFile.open(path).notice
    assert "An evening of work" in draft.with_suffix(".json.bak").read_text()


def test_a_file_that_can_no_longer_be_read_is_backed_up_by_save(tmp_path):
    file = MapFile.open(path := written(tmp_path))
    path.write_bytes(theirs := b"\x00\xff\xfe\x81" * 9 + b"\x00")
    assert file.save(load_library()).read_bytes() == theirs


def test_a_read_only_file_is_saved_as_a_copy(tmp_path):
    (path := written(tmp_path)).chmod(0o444)
    file = MapFile.open(path)
    file.document.set(("turn_limit",), 9)
    file.save(load_library())
    assert (path.read_text(), load_map(file.path).field.turn_limit) == (YARD, 9)


@pytest.mark.parametrize(
    ("title", "stem"),
    [("Aux", "map-aux"), ("COM¹", "map-com1"), ("nul.", "map-nul"), ("?", "map"), ("The Sleeper", "the-sleeper-copy")],
)
def test_a_new_map_gets_a_file_name_that_is_free_on_every_system(title, stem):
    file = MapFile(YARD.replace("Yard", title), "untitled")
    file.save(load_library())
    assert file.path.name == f"{stem}.toml"


def test_a_players_map_is_listed_beside_the_games_and_replaces_none(data_folder):
    finales = load_tables(load_library())[1]
    (own := data_folder / "maps").mkdir(parents=True)
    for stem in ("the-sleeper", "Saddle", "saddle-mine"):
        (own / f"{stem}.toml").write_text(YARD)
    paths = map_paths(library := load_library())
    assert load_tables(library)[1] == finales
    assert paths["saddle"].parent == MAPS
    assert {name for name in paths if paths[name].parent == own} == {
        "the-sleeper-mine",
        "saddle-mine",
        "saddle-mine-mine",
    }
    assert load_map("the-sleeper-mine", library).field.name == "the-sleeper-mine"


@contextmanager
def other_window(path):
    """It has unsaved work on that file and on a new map, and crashes at the end."""
    program = """
import pathlib, sys
from game.editor.files import MapFile
path = pathlib.Path(sys.argv[1])
files = MapFile.open(path), MapFile(path.read_text(), "new")
for file in files:
    file.document.set(("briefing",), "An evening of work")
    file.keep_draft()
print("ready", flush=True)
input()
"""
    with subprocess.Popen([sys.executable, "-c", program, path], stdin=-1, stdout=-1, text=True) as process:
        try:
            assert process.stdout.readline() == "ready\n"
            yield
        finally:
            process.kill()


def test_a_second_window_is_told_and_harms_nothing_and_a_crash_frees_the_map(tmp_path):
    with other_window(path := written(tmp_path)):
        drafts = {draft: draft.read_bytes() for draft in list_drafts()}
        assert len(drafts) == 2
        for second in (MapFile.open(path), *map(MapFile.recover, drafts)):
            assert "another Enfilade window" in second.notice
            second.document.paint({(1, 1): "="})
            second.keep_draft()
            second.save(load_library())
        for draft in drafts:
            with pytest.raises(ContentError, match="another Enfilade window"):
                discard_draft(draft)
        assert ({draft: draft.read_bytes() for draft in list_drafts()}, path.read_text()) == (drafts, YARD)
    again = MapFile.open(path)
    assert (again.path, again.document.get(("briefing",))) == (path.resolve(), "An evening of work")
