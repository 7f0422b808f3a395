"""The menus, the reference, the report and the tutorial, in the long test language."""

from importlib import import_module

import pytest

from game import load_map
from game.content.io.paths import data_folder
from game.language import tr
from game.language.formats import date_and_time
from game.match import Match, bot_seats
from game.records import save_named
from game.ui.main_menu import SCREENS
from game.ui.menus.help.reference import ReferenceScene
from game.ui.menus.in_battle.briefing import BriefingScene, opening_view
from game.ui.menus.in_battle.handover import CurtainScene
from game.ui.menus.in_battle.pause import PauseScene, SaveAsScene
from game.ui.menus.options import OptionsScene
from game.ui.menus.results.report import ReportScene
from game.ui.menus.saves import SavesScene
from game.ui.menus.skirmish.setup import SetupScene
from game.ui.menus.squads.squad_list import SquadsScene
from game.ui.tutorial.lessons import lessons
from game.ui.tutorial.menu import LessonsScene
from game.ui.tutorial.scene import LessonScene
from tests.ui.accented import assert_translated


def test_the_main_menu_and_its_question(foreign):
    assert_translated(foreign)
    foreign.press("escape")
    assert_translated(foreign)


@pytest.mark.parametrize("name", [name for name in SCREENS if name not in ("editor", "options")])
def test_each_screen_of_the_main_menu(foreign, name):
    _, module, scene = SCREENS[name]
    foreign.open(getattr(import_module(module), scene)(foreign.app))
    assert_translated(foreign)


def test_the_options(foreign):
    scene = foreign.open(OptionsScene(foreign.app))
    for scene.tab in ("general", "sound", "board"):
        assert_translated(foreign, [str(data_folder())])
    foreign.click(tr("Change key"))
    assert_translated(foreign)


def test_every_topic_of_the_reference(foreign):
    scene = foreign.open(ReferenceScene(foreign.app))
    count = len(scene.topics)
    for scene.chosen in range(count):
        assert_translated(foreign)


def test_setting_up_a_hotseat_battle_and_a_generated_mission(foreign):
    scene = foreign.open(SetupScene(foreign.app, "hotseat"))
    scene.plan.rules = "pool"
    assert_translated(foreign)
    for control in (tr("Table…"), "squad 1", "house-rules"):
        foreign.click(control)
        assert_translated(foreign)
        foreign.press("escape")
    scene.plan.set_mission("rescue", 2)
    scene.plan.choose_map(scene.plan.maps[-1])
    assert_translated(foreign)


def test_the_squad_builder(foreign):
    foreign.open(SquadsScene(foreign.app, "rangers"))
    foreign.click("primary")
    own = [unit.name for unit in foreign.scene.draft.units]
    assert_translated(foreign, own)
    for control in (tr("Add gear"), tr("Add vehicle"), "species", "role_and_talents"):
        foreign.click(control)
        assert_translated(foreign, own)
        foreign.press("escape")


def test_the_menus_of_a_battle_and_its_report(foreign):
    app = foreign.app
    with Match(load_map("cell-nine"), bot_seats(["recruit"] * 2), "column", 1) as match:
        for scene in (
            BriefingScene(app, match, opening_view(match, 0)),
            CurtainScene(app, 0, "Player 1"),
            PauseScene(app),
            SaveAsScene(app, match),
        ):
            foreign.open(scene)
            assert_translated(foreign)
    with Match(load_map("crossroads"), bot_seats(["recruit"] * 2), "column", 1) as match:
        match.play_out()
        record = match.record()
    foreign.open(ReportScene(app, record))
    assert_translated(foreign)
    save_named(record, "Mine", False)
    saves = foreign.open(SavesScene(app))
    assert_translated(foreign, ["Mine", date_and_time(saves.saves[0].saved)])


def test_every_step_of_the_tutorial(foreign):
    foreign.open(LessonsScene(foreign.app))
    assert_translated(foreign)
    for lesson in lessons():
        scene = foreign.open(LessonScene(foreign.app, lesson))
        foreign.settle()
        for scene.coach.place in range(len(lesson.exercises)):
            assert_translated(foreign)
        foreign.app.pop()
