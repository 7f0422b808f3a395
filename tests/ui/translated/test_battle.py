"""The battle screen in the long test language."""

from itertools import chain

import pytest

from game import load_map, with_house_rules
from game.language import tr
from game.language.text import use_language
from game.match import Match, Seat, bot_seats
from game.ui.menus.in_battle.briefing import BriefingScene
from game.ui.play.deployment.scene import DeploymentScene
from game.ui.play.preview.card import CardScene
from game.ui.play.together import TogetherScene
from game.ui.play.tools import TOOLS
from tests.ui.accented import accented_language, assert_translated, plain_lines
from tests.ui.play.helpers import RULEBOOKS, Unsaved, car, click, open_battle, point, scenario, show, wait

CAST = ("Zed", "ZED", "Yew", "Foe", "Ann", "Bob")
YARD = """
    .+..#...........
    .A=.#...........
    *.:....Y........
    B...Z...........
    ................
    .........C......
    ................
    ................
"""
ASH = {
    "species": "humma",
    "gear": ["auto-rifle", "ke-2000", "frag-grenade", "skeinsuit", "inertia-screen", "beltpack"],
    "talents": ["paint-target", "kill-lane"],
}
BIRCH = {"gear": ["missile-launcher", "missile-1", "knife", "shattering-fugue"], "skills": {"music": 2}}
CEDAR = {"skills": {"piloting": 6}}
LOOT = '[[items]]\nat = [1, 2]\ngear = "medkit"\n'


def yard():
    tail = car((2, 5), "gun-truck", speed=10) + car((12, 5), side=2, heading="west") + LOOT
    setting = scenario(YARD, "door_bars = true", tail, A=ASH, B=BIRCH, C=CEDAR, Y={"skills": {"piloting": 6}})
    return with_house_rules(setting, ["fire-and-move"])


def texts_of(value):
    """Every string of a readout's blocks, including those that the panel has scrolled away."""
    if isinstance(value, tuple | list):
        return [text for part in value for text in texts_of(part)]
    return [value] if isinstance(value, str) else []


def show_each_tool(driver, desk, names):
    """Returns the kinds of tool that had an order to preview."""
    shown = set()
    for tool in (tool for tool in desk.tools if names is None or tool.name in names):
        squares = chain(tool.targets(), tool.candidates())
        square = next((square for square in squares if not tool.refusal(square)), tool.unit.square)
        desk.armed = tool
        point(driver, square)
        assert_translated(driver, CAST)
        readout = desk.preview(square).readout
        assert not plain_lines(texts_of([readout.title, readout.subtitle, readout.warnings, readout.blocks]), CAST)
        shown.add(type(tool))
    desk.armed = None
    return shown


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_each_tool_with_its_panel(foreign, rules):
    scene = open_battle(foreign, yard(), rules)
    controller, shown = scene.controller, set()
    for unit in controller.draft.prompt.units:
        controller.select(unit)
        foreign.step()
        assert_translated(foreign, CAST)
        shown |= show_each_tool(
            foreign, controller.desk, None if rules == "column" else ("fire", "cover", "throw", "melee")
        )
        foreign.act("more")
        assert_translated(foreign, CAST)
        foreign.press("escape")
        assert not plain_lines([controller.desk.obstacle_to(kind.name) for kind in TOOLS], CAST)
    assert len(shown) >= (32 if rules == "column" else 3)
    foreign.act("detail")
    point(foreign, (4, 3))
    assert_translated(foreign, CAST)


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_the_cards_of_units_and_vehicles(foreign, rules):
    scene = open_battle(foreign, yard(), rules)
    for figure in (*scene.view.friends, *scene.view.vehicles.values()):
        foreign.open(CardScene(foreign.app, scene.view, figure))
        assert_translated(foreign, CAST)
        foreign.press("escape")


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_suggestions_the_recap_and_the_log_through_to_the_outcome(foreign, rules):
    scene = open_battle(foreign, yard(), rules, enemy=None)
    for _ in range(2):
        foreign.act("suggest")
        foreign.until(lambda: not (scene.controller and scene.controller.thinking))
        assert_translated(foreign, CAST)
        assert not plain_lines(scene.controller.desk.reasons.values(), CAST)
        foreign.act("commit")
        if foreign.scene is not scene:
            assert_translated(foreign, CAST)
            foreign.click(tr("Go ahead"))
        assert_translated(foreign, CAST)
        wait(foreign)
        if scene.table.over:
            break
        scene.recap.open = True
        assert_translated(foreign, CAST)
        scene.recap.open = False
    if not scene.match.over:
        scene.match.concede(0)
    foreign.until(lambda: scene.table.over)
    assert_translated(foreign, CAST)
    assert not plain_lines(log_texts(scene.table.animator.log), CAST)


def log_texts(log):
    return [text for line in log.lines for text in (line.text, line.detail, line.note, line.legend)]


def test_the_deployment_and_first_orders_of_a_mission_with_specialists(foreign):
    setting = load_map("the-pumphouse")
    foreign.app.switch(
        Unsaved(foreign.app, Match(setting, [Seat("You"), *bot_seats(["recruit"])], "column", 1, deploy=True))
    )
    foreign.until(lambda: isinstance(foreign.scene, BriefingScene))
    foreign.press("return")
    foreign.until(lambda: isinstance(foreign.scene, DeploymentScene))
    foreign.step()
    assert_translated(foreign)
    foreign.click("deploy")
    wait(foreign)
    assert_translated(foreign)


def test_the_curtain_and_watching_together(foreign):
    match = Match(scenario(), [Seat("Ann"), Seat("Bob")], "column", 1)
    match.session = match.session.changed(watch_together=True)
    scene = show(foreign, match)
    for _ in match.seats:
        foreign.until(lambda: scene.table.called is not None and not scene.busy)
        assert_translated(foreign, CAST)
        foreign.act("commit")
        wait(foreign)
        assert_translated(foreign, CAST)
        foreign.act("commit")
    foreign.until(lambda: isinstance(foreign.scene, TogetherScene))
    assert_translated(foreign, CAST)
    foreign.click("watch_together")
    assert_translated(foreign, CAST)


def test_a_change_of_language_rewords_the_log_the_recap_and_the_tools(menu):
    scene = open_battle(menu, yard())
    click(menu, (4, 3))
    menu.act("commit")
    wait(menu)
    english = len(scene.table.animator.log.lines)
    use_language(accented_language())
    scene.reword()
    point(menu, (5, 5))
    assert_translated(menu, CAST)
    assert len(scene.table.animator.log.lines) == english > 2
    assert not plain_lines(log_texts(scene.table.animator.log), CAST)
