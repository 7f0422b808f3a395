"""What happens when a file is dropped on the window: a pack, map, squad, script, save, replay or campaign."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.content.io.file_kinds import file_kind, plain_kind
from game.content.io.names import printable
from game.content.library import reload_library, with_mod
from game.content.maps import load_map, map_names
from game.content.mods.folders import is_bundle, read_mod
from game.language import tr
from game.match import load_script
from game.records import load_record
from game.sharing import installing
from game.sharing.contents import parts_of
from game.ui.campaign.menu import open_campaign
from game.ui.dialog import Dialog, DialogButton
from game.ui.menus.mods import ModsScene
from game.ui.menus.new_battle import resume_save, show_errors
from game.ui.menus.skirmish.setup import SetupScene
from game.ui.menus.skirmish.skirmish_config import MapChoice
from game.ui.menus.squads.squad_list import SquadsScene
from game.ui.scene import SceneManager
from game.words.mods import pack_lines


def open_dropped(app: SceneManager, path: Path) -> None:
    """It asks before it changes the data folder, or leaves the screen."""
    with show_errors(app, _failure(path)):
        if os.path.isfile(path) and not plain_kind(path) and path.suffix.lower() not in (".toml", ".json"):
            app.tell(_failure(path), tr("Drop a pack, a mod's folder, a map, a squad, a save or a replay."))
        else:
            handlers = {"mod": _mod, "map": _map, "script": _script, "record": _record, "campaign": _campaign}
            handlers[file_kind(path)](app, path)


def _failure(path: Path) -> str:
    return tr("{name} cannot be opened", name=printable(path.name))


def _from_menu(app: SceneManager, path: Path, then: Callable[[], object]) -> Callable[[], None]:
    """Other screens hold names from the catalogue, so they are saved and closed before it changes."""

    def go() -> None:
        if editor := app.return_to:
            app.return_to = None
            editor.close()
        app.home()
        with show_errors(app, _failure(path)):
            then()

    return partial(app.before_leaving, go)


def _set_up(app: SceneManager, name: str) -> None:
    app.push(scene := SetupScene(app))
    scene.plan.choose_map(MapChoice(name))
    scene.controls.focus = "primary"


def _mod(app: SceneManager, path: Path) -> None:
    if not is_bundle(path) and [part.kind for part in parts_of(read_mod(path))] == ["squads"]:
        _squad(app, path)
        return
    plan = installing.plan_install(path)

    def install() -> None:
        kept = installing.install(plan)
        app.reload_files()
        app.toast(tr("{name} is installed.", name=plan.folder.name))
        if kept:
            app.toast(tr("The mod that was there is kept as {path}", path=kept))
        maps = [name for kind, name in plan.parts if kind == "maps" and name in map_names(app.library)]
        if maps:
            _set_up(app, maps[0])
        else:
            app.push(ModsScene(app, plan.folder))

    lines = pack_lines(plan.parts, plan.replaces, plan.hidden, plan.pack.left_out)
    if plan.overwrites:
        lines = [tr("You have another mod of this name. It will be moved to removed-mods."), "", *lines]
    elif plan.present:
        lines = [tr("You have this pack already."), "", *lines]
    yes = tr("Replace") if plan.needs_consent else tr("Open") if plan.present else tr("Install")
    title = tr("Install {name}?", name=plan.folder.name)
    app.confirm(title, "\n".join(lines), yes, _from_menu(app, path, install), danger=plan.needs_consent)


def _squad(app: SceneManager, path: Path) -> None:
    library, mod = reload_library(app.library), read_mod(path)
    squads = with_mod(library, mod).catalogue.squads
    squad = squads[parts_of(mod)[0].name]
    old = library.catalogue.squads.get(squad.name)

    def add() -> None:
        if old != squad and (kept := installing.install_squad(squad)):
            app.toast(tr("The squad that was there is kept as {path}", path=kept))
        app.reload_files()
        app.push(SquadsScene(app, squad.name))

    replacing = old not in (None, squad)
    words = tr("It takes the place of the squad of that name.") if replacing else tr("It will be among your squads.")
    title, yes = tr("Add the squad {name}?", name=tr(squad.title)), tr("Replace") if replacing else tr("Add")
    app.confirm(title, words, yes, _from_menu(app, path, add), danger=replacing)


def _map(app: SceneManager, path: Path) -> None:
    field = load_map(path, reload_library(app.library)).field

    def add() -> None:
        name = installing.install_map(path, app.library)
        app.reload_files()
        _set_up(app, name)

    words = tr(field.briefing) or tr("It will be among your maps.")
    app.confirm(tr("Add the map {name}?", name=tr(field.title)), words, tr("Add"), _from_menu(app, path, add))


def _script(app: SceneManager, path: Path) -> None:
    script = load_script(path, reload_library(app.library))
    watch = _from_menu(app, path, lambda: app.watch(iter([script.match()])))
    app.confirm(tr("Watch {name}?", name=tr(script.title)), tr(script.description), tr("Watch"), watch)


def _record(app: SceneManager, path: Path) -> None:
    record = load_record(path)
    watch = _from_menu(app, path, partial(app.replay, record, path))
    answers = [DialogButton(tr("Cancel")), DialogButton(tr("Watch replay"), watch, "primary")]
    words = tr("This battle ended in turn {turn}.", turn=record.turn)
    if record.outcome is None:
        play_on = DialogButton(tr("Play on"), _from_menu(app, path, partial(resume_save, app, path)), "primary")
        answers = [answers[0], answers[1]._replace(look="plain"), play_on]
        words = tr("This battle has reached turn {turn}.", turn=record.turn)
    app.push(Dialog(app, tr(record.scenario.field.title), words, answers))


def _campaign(app: SceneManager, path: Path) -> None:
    words = tr("It will be played and saved where it lies: {path}", path=printable(str(path)))
    app.confirm(tr("Open this campaign?"), words, tr("Open"), _from_menu(app, path, partial(open_campaign, app, path)))
